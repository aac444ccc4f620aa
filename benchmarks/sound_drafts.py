"""Lists what `translate` would change if its engine wrote like a professional, to be read.

python -m benchmarks.sound_drafts es-en,en-cs [CORPUS] [--kinds gender,pronoun] [--masculine]

The reference is taken for the draft. With `--masculine`, each English *she* first becomes *he*, as is an
engine's habit where the source has no subject, and the changes are counted against the reference.
"""

import argparse
import re
from collections import Counter

from benchmarks import corpora
from benchmarks.damage import marked
from benchmarks.listed_people import STATED
from docweft.discourse.brief import Brief
from docweft.discourse.registry import phenomena
from docweft.document import LanguagePair
from docweft.language.annotation import Annotator
from docweft.pipeline.proposing import Work
from docweft.pipeline.rounds import Rounds


def masculine(source, target):
    return target if re.search(STATED, source) else re.sub(r"\bShe\b", "He", re.sub(r"\bshe\b", "he", target))


def subjects(text):
    return re.findall(r"\b(?:s?he|it)\b", text.lower())


def measure(languages, options):
    annotator, tally = Annotator(languages), Counter()
    sources, references = (corpora.lines(options.corpus, side) for side in languages)
    drafts = list(map(masculine, sources, references)) if options.masculine else references
    for numbers in corpora.documents(options.corpus).values():
        chosen = [
            one for one in phenomena(Brief(languages)) if not options.kinds or one.name in options.kinds
        ]
        work = Work(annotator.pairs([sources[at] for at in numbers], [drafts[at] for at in numbers]), chosen)
        Rounds(annotator, is_draft=True).run([work])
        for index, (at, pair) in enumerate(zip(numbers, work.bitext, strict=True)):
            text, is_planted = pair.target.text, drafts[at] != references[at]
            is_restored = is_planted and subjects(text) == subjects(references[at])
            tally.update(words=len(sources[at].split()), planted=is_planted, restored=is_restored)
            if text != drafts[at] and not is_restored:
                tally["changed"] += 1
                reasons = (f"{one.rule}: {one.message}" for one in work.mended if one.sentence == index)
                print(f"{at + 1}: {marked(drafts[at], text)}", sources[at], *reasons, sep="\n    ")
    print("-".join(languages), *(f"{count} {name}" for name, count in tally.items()), sep="; ", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs")
    parser.add_argument("corpus", nargs="?", default="ntrex")
    parser.add_argument("--kinds", type=lambda kinds: kinds.split(","))
    parser.add_argument("--masculine", action="store_true")
    options = parser.parse_args()
    corpora.keep_annotations()
    for pair in options.pairs.split(","):
        measure(LanguagePair(*pair.split("-")), options)


if __name__ == "__main__":
    main()
