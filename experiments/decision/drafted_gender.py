"""Gathers the examples of a draft's masculine for someone who may be a woman.

    python -m experiments.decision.drafted_gender FOLDER

In t5-small's drafts of MT-GenEval's even lines (Currey et al. 2022, CC BY-SA 3.0), the two references tell.
Those are biographies, where a hint is nearly always right, so news is read too: there a translator's
masculine counts against the change, and a feminine that was made masculine counts for it.
"""

import sys
from pathlib import Path

from benchmarks import corpora, gender
from docweft.discourse.people.comparing import FOR_A_DRAFT
from docweft.discourse.people.persons import Persons
from docweft.discourse.people.wordings import wordings
from docweft.discourse.reading import reading_of
from docweft.document import apply_edits
from docweft.engines.protocol import Request
from experiments.decision import texts
from experiments.decision.examples import Gatherer


def _proposed(gatherer, bitext, sentences):
    found = gatherer.candidates(bitext, "gender")
    return [one for one in found if one.weighed_as == FOR_A_DRAFT and one.sentence in sentences]


def _biographies(gatherer):
    rows = gender.examples(gatherer.text.language, "dev")
    drafts = [best.text for best, *_ in gatherer.engine.translate([Request(row[1]) for row in rows])]
    pairs = gatherer.annotator.pairs(
        [text for row in rows for text in row[:2]], [text for one in drafts for text in (".", one)]
    )
    for row, *bitext in zip(rows, pairs[::2], pairs[1::2], strict=True):

        def label(trial, references=row[2:]):
            before, after = (
                len(gender.wrong_words(text, *references)) for text in (trial.before, trial.after)
            )
            return None if before == after else after < before

        gatherer.add("biography", bitext, _proposed(gatherer, bitext, {1}), label)


def _news(gatherer):
    for bitext in texts.human_bitexts(texts.Text("news", "newstest2010", gatherer.text.language)):
        masculine = {}
        for word in (
            word for person in Persons(reading_of(bitext, gatherer.brief)).all() for word in person.words
        ):
            pair = bitext[word.sentence]
            for one in wordings(pair, word.token, gatherer.text.language, unless="m"):
                masculine[word.sentence] = apply_edits(pair.target.text, one.edits)
        found = _proposed(gatherer, bitext, range(len(bitext)))
        # *Le ministre* is said of women too, so it tells nothing unless the clue is a mere hint.
        gatherer.add(
            "news", bitext, [one for one in found if not one.signs.get("plain_clue")], lambda trial: False
        )
        broken = list(bitext)
        changed = gatherer.annotator.retargeted([bitext[at] for at in masculine], list(masculine.values()))
        for at, pair in zip(masculine, changed, strict=True):
            broken[at] = pair
        found = _proposed(gatherer, broken, masculine) if masculine else []
        gatherer.add(
            "news",
            broken,
            found,
            lambda trial, own=bitext: trial.after == own[trial.candidate.sentence].target.text or None,
        )


def main(folder):
    corpora.keep_annotations()
    for language in ("fr", "de"):
        gatherer = Gatherer(texts.Text("news", "women", language, "t5-small"), Path(folder))
        gatherer.weigher.least = 0
        _biographies(gatherer)
        _news(gatherer)
        gatherer.save(Path(folder, f"{gatherer.text}.planted"))


if __name__ == "__main__":
    main(*sys.argv[1:])
