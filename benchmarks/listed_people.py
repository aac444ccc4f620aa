"""Alarms about pronouns and people: `python -m benchmarks.listed_people en-ru,cs-en [dev|test] [--show]`.

A quarter of NTREX is checked as it is, for alarms.
"""

import sys
from collections import Counter

from benchmarks import corpora
from benchmarks.damage import marked
from docweft.discourse.brief import Brief
from docweft.discourse.people import People
from docweft.discourse.pronouns import Pronouns
from docweft.document import LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from docweft.pipeline.weighing.faults import faults_in


def alarms(bitext, brief):
    return [one for one in faults_in(bitext, [People(brief), Pronouns(brief)]) if one.severity != "note"]


def measure(languages, documents, *, show):
    annotator, brief, tally = Annotator(languages), Brief(languages), Counter()
    sources, targets = (corpora.lines("ntrex", side) for side in languages)
    for numbers in documents:
        bitext = annotator.pairs([sources[at] for at in numbers], [targets[at] for at in numbers])
        found = alarms(bitext, brief)
        tally.update(words=sum(len(targets[at].split()) for at in numbers), alarms=len(found))
        for one in found if show else ():
            pair = bitext[one.sentence]
            after = apply_edits(pair.target.text, [change.edit for change in one.changes])
            print(
                f"    {one.chance} {one.message}",
                pair.source.text,
                marked(pair.target.text, after),
                sep="\n        ",
            )
    print("-".join(languages), dict(tally), flush=True)


def main(pairs, part="test", *flags):
    corpora.keep_annotations()
    documents = list(corpora.documents("ntrex").values())[part == "test" :: 4]
    for pair in pairs.split(","):
        measure(LanguagePair(*pair.split("-")), documents, show="--show" in flags)


if __name__ == "__main__":
    main(*sys.argv[1:])
