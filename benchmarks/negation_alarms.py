"""Lists the warnings of a lost or added negation on professional translations, for labelling.

python -m benchmarks.negation_alarms SET... [--languages de,fr,es] [--every N]

Only sentences whose two sides differ in their count of negators are tagged.
`--every 3` takes each third document.
"""

import argparse

from benchmarks import corpora
from benchmarks.exact_checks import opened
from docweft.discourse.omission.negation import negation_faults, negators
from docweft.discourse.omission.text import without_code
from docweft.language.annotation import Annotator
from docweft.pipeline.pairing.sentences import pair_sentences


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--languages", default="de,fr,es")
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    corpora.keep_annotations()
    for name in options.sets:
        for language in options.languages.split(","):
            for files in opened(name, language):
                languages, count = files.languages, 0
                documents = pair_sentences(files.files[0], languages)[:: options.every]
                segments = {
                    (each.source.text, each.target.text): each.source.parts[0].segment
                    for document in documents
                    for each in document
                }
                sides = [
                    both
                    for both in segments
                    if all(both)
                    and len({len(negators(*side)) for side in zip(both, languages, strict=True)}) > 1
                ]
                for pair in Annotator(languages).pairs(*zip(*sides, strict=True)) if sides else ():
                    pair.segment = segments[pair.source.text, pair.target.text]
                    texts = without_code(pair.source.text), without_code(pair.target.text)
                    for fault in negation_faults(pair, texts, languages, 0):
                        if fault.severity != "note":
                            count += 1
                            print(f"{fault.message}\n  {pair.source.text[:260]}\n  {pair.target.text[:260]}")
                print(f"{name} {language}: {count} warnings in {len(sides)} suspect sentences")


if __name__ == "__main__":
    main()
