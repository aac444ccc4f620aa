"""The alarms of the checks that need no model, by rule, on professional translations.

python -m benchmarks.exact_checks SET... [--languages de,fr] [--show RULE,RULE] [--notes]

A set is a catalogue of `software` (django, coreutils, gimp), a corpus such as newstest2010, or `resources`.
Segments are paired whole, and nothing is tagged, so negation and dropped clauses are not counted.
"""

import argparse
import time
from collections import Counter
from types import SimpleNamespace

from benchmarks import corpora
from docweft.discourse.brief import Brief
from docweft.discourse.length import Length
from docweft.discourse.omission.text import text_faults
from docweft.discourse.placeholders import Placeholders
from docweft.discourse.repeats import Repeats
from docweft.discourse.typography import Typography
from docweft.language.pairs import Pair
from docweft.pipeline.pairing.files import Reading, open_files
from docweft.pipeline.pairing.sentences import pair_sentences

CATALOGUES = ("django", "coreutils", "gimp")
LANGUAGES = "de,es,fr,it,ja,nl,pl,pt_BR,ru"


def opened(name, language):
    if name in CATALOGUES:
        yield open_files(corpora.DATA / "software" / language / f"{name}.po", None, Reading())
    elif name == "resources":
        for file in sorted(corpora.DATA.glob(f"resources/*/*.{language}.*")):
            source = file.with_name(file.name.replace(f".{language}.", ".en."))
            yield open_files(source, file, Reading("en", language))
    elif (file := corpora.path(name, language[:2])).exists():
        reading = Reading("en", language[:2], "lines", corpora.path(name, "docids"))
        yield open_files(corpora.path(name, "en"), file, reading)


def exact_faults(files, *, with_numbers=True):
    """Each fault with its pair. Stand-ins for the tagged texts do, as these checks read only the words."""
    for file in files.files:
        for document in pair_sentences(file, files.languages, whole_segments=True):
            bitext = [
                Pair(
                    *(SimpleNamespace(text=side.text) for side in (each.source, each.target)),
                    links=[],
                    segment=each.source.parts[0].segment,
                    source_atoms=each.source.atoms(),
                    target_atoms=each.target.atoms(),
                    target_parts=each.target.parts,
                )
                for each in document
            ]
            for phenomenon in (Placeholders, Typography, Length, Repeats):
                faults = phenomenon(Brief(files.languages)).faults(bitext)
                yield from ((fault, bitext[fault.sentence]) for fault in faults)
            for pair in bitext if with_numbers else ():
                yield from (
                    (one, pair) for one in text_faults(pair.source.text, pair.target.text, files.languages)
                )


def _around(text, span):
    start = span.start if span and span.end - span.start < len(text) else 0
    return text[max(start - 70, 0) : start + 110]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--languages", default=LANGUAGES)
    parser.add_argument("--show", default="", help="rules whose alarms to print, or `all`")
    parser.add_argument("--notes", action="store_true")
    options = parser.parse_args()
    for name in options.sets:
        counts, words, start = Counter(), 0, time.process_time()
        for language in options.languages.split(","):
            for files in opened(name, language):
                documents = files.files[0].source.documents
                words += sum(len(each.text.plain.split()) for one in documents for each in one.segments)
                for fault, pair in exact_faults(files):
                    if fault.severity == "note" and not options.notes:
                        continue
                    counts[fault.rule] += 1
                    counts["(sure edits)"] += fault.sure
                    if options.show == "all" or fault.rule in options.show.split(","):
                        place = fault.source_span or fault.span
                        print(f"{fault.rule} {language} {fault.severity}: {fault.message[:120]}")
                        print(
                            f"  {_around(pair.source.text, place)}\n  {_around(pair.target.text, fault.span)}"
                        )
        alarms = counts.total() - counts["(sure edits)"]
        print(f"{name}: {alarms} in {words:,} source words, {1000 * alarms / words:.2f} in 1,000", end="; ")
        print(f"{time.process_time() - start:.1f} CPU seconds;", dict(counts.most_common()))


if __name__ == "__main__":
    main()
