"""Gathers the examples of a form of address that was asked for, where a table lists the forms.

    python -m experiments.decision.listed_address FOLDER

A rewriting is taken to be right if it can be turned back into the translation that it came from.
"""

import sys
from dataclasses import replace
from pathlib import Path

from benchmarks import corpora
from benchmarks.listed_address import addressing, texts
from docweft.discourse.address import Address
from docweft.document import apply_edits
from experiments.decision.examples import Gatherer
from experiments.decision.texts import Text


def _rewritings(bitext, brief):
    found = [one for one in Address(brief).candidates(bitext, {}) if one.changes]
    return found, {
        one.sentence: apply_edits(bitext[one.sentence].target.text, [change.edit for change in one.changes])
        for one in found
    }


def _gather(gatherer, bitext, wanted, given):
    found, wordings = _rewritings(bitext, replace(gatherer.brief, formality=wanted))
    pairs = gatherer.annotator.retargeted([bitext[at] for at in wordings], list(wordings.values()))
    _, back = _rewritings(pairs, replace(gatherer.brief, formality=given))
    restored = {at: back.get(number, "").lower() for number, at in enumerate(wordings)}
    gatherer.add(
        "asked", bitext, found, lambda trial: restored[trial.candidate.sentence] == trial.before.lower()
    )


def main(folder):
    corpora.keep_annotations()
    for language in ("cs", "it", "nl", "pt", "ru"):
        for name, lines in texts(language, "dev"):
            gatherer = Gatherer(
                Text("software" if name == "django" else "fiction", f"address-{name}", language), Path(folder)
            )
            gatherer.weigher.least = 0
            bitext = gatherer.annotator.pairs(*zip(*addressing(lines), strict=True))
            _gather(gatherer, bitext, "formal", "informal")
            _gather(gatherer, bitext, "informal", "formal")
            gatherer.save(Path(folder, f"{gatherer.text}.planted"))


if __name__ == "__main__":
    main(*sys.argv[1:])
