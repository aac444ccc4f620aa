"""Pronouns in subtitles, from SCAT: `python -m benchmarks.pronouns [dev|test] [SIZE] [--show]`.

The human translation is checked as it is, for false alarms, and then with each *il* and *elle* that renders
*it* or *they* in the other gender, for recall.
"""

import re
import sys
from collections import Counter

from benchmarks import corpora
from docweft.discourse.brief import Brief
from docweft.discourse.pronouns import Pronouns
from docweft.document import LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from docweft.pipeline.weighing.faults import faults_in

LANGUAGES = LanguagePair("en", "fr")
PARTS = {"dev": slice(1000, 6000), "test": slice(6000, None)}
"""The decision model is fitted on lines before these."""


def scat(part, size):
    """Each example's context and sentence in English, then in French, without marks."""
    sides = [
        corpora.read(f"contrastive-enfr/scat/highlighted.train.{side}.gz")
        for side in ("context.en", "en", "context.fr", "fr")
    ]
    rows = [
        [" ".join(re.sub(r"</?p>|<ho(?:n|ff)>", "", text).split()) for text in row]
        for row in zip(*sides, strict=True)
    ]
    earlier = {row[1] for row in rows[: PARTS[part].start]}
    unseen = dict.fromkeys(tuple(row) for row in rows[PARTS[part]] if all(row) and row[1] not in earlier)
    return corpora.spread(list(unseen), size)


def main(part="test", size="2000", *flags):
    corpora.keep_annotations()
    annotator, rows = Annotator(LANGUAGES), scat(part, int(size))
    pairs = annotator.pairs(
        [text for row in rows for text in row[:2]], [text for row in rows for text in row[2:]]
    )
    tally = Counter()
    for bitext in zip(pairs[::2], pairs[1::2], strict=True):
        pronouns = Pronouns(Brief(LANGUAGES))
        links = pronouns.links(bitext, range(1, 2))
        for link in links[:1]:
            changes, _ = link.changes("f" if link.anaphor.genders == "m" else "m")
            broken = apply_edits(bitext[1].target.text, [change.edit for change in changes])
            versions = {"right": bitext, "wrong": [bitext[0], *annotator.retargeted(bitext[1:], [broken])]}
            for name, version in versions.items():
                faults = [
                    one
                    for one in faults_in(phenomena=[pronouns], bitext=version)
                    if one.source_span
                    and one.sentence == 1
                    and one.source_span.start == link.mention.token.idx
                ]
                tally.update([name, *(f"{name} {one.severity}" for one in faults)])
                if "--show" in flags and name == "right" and faults and faults[0].severity != "note":
                    print(
                        faults[0].message,
                        *(text.text[-150:] for pair in bitext for text in (pair.source, pair.target)),
                        sep="\n    ",
                    )
            chances = link.chances()
            tally["likelier"] += max(chances, key=chances.get, default="m") == link.anaphor.genders
    print(
        f"{tally['right']} of {len(rows)} pronouns found;",
        f"the likeliest gender is the translator's for {tally['likelier'] / tally['right']:.1%}",
    )
    for name in ("right", "wrong"):
        print(
            name,
            *(
                f"{severity} {tally[f'{name} {severity}'] / tally[name]:.2%}"
                for severity in ("error", "warning", "note")
            ),
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
