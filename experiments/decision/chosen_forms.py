"""Gathers the examples of agreement in the languages whose forms the judge chooses.

    python -m experiments.decision.chosen_forms FOLDER [--only TEXT]

Wrong forms come from the treebanks' dev files. The Italian one is non-commercial, so there they come from the
language's own table. The proofreader was trained on none of these sentences.
"""

import argparse
import random
import re
from pathlib import Path

from benchmarks import corpora
from benchmarks.agreement_data import sentences
from benchmarks.chosen_forms import KINDS, LONGEST, broken_sentences, sourceless, wrong_forms
from docweft.discourse.agreement.choosing import RULE
from docweft.document import Edit, apply_edits
from docweft.language.inflection.forms import forms_of
from docweft.language.inflection.rewriting import cased_like
from docweft.language.pairs import span_of
from experiments.agreement.planted_faults import django, left_to_the_decision
from experiments.decision import texts
from experiments.decision.examples import Gatherer

TEXTS = {
    **{texts.Text("news", "treebank", language): 400 for language in ("ru", "pt", "nl", "de", "cs")},
    texts.Text("fiction", "treebank", "pl"): 600,
    **{texts.Text("news", "newstest2009", language): 800 for language in ("cs", "en")},
    texts.Text("news", "newstest2009", "de"): 1200,
    **{texts.Text("fiction", "tatoeba", language): 400 for language in ("cs", "en")},
    **{texts.Text("software", "django", language): 300 for language in ("it", "nl", "pl", "pt", "ru")},
}
"""With the number of sentences that are read as they are."""
_PLANTED = {"news": 40, "fiction": 36, "software": 24}
"""Of each kind."""
_PLACES = 3
"""The words of one kind in a sentence that has any, roughly."""
_ORIGINS = {"determiner": "determiner", "adjective": "adjective", "verb": "phrase"}


def _sound(text, gatherer):
    if text.name == "treebank":
        lines = left_to_the_decision([line for line, _ in sentences(text.language, "dev")])
        lines = [line for line in lines if len(line.split()) <= LONGEST]
        return sourceless(corpora.spread(lines, TEXTS[text]), text.language)
    if text.name == "django":
        lines = left_to_the_decision(django(text.language))
    elif text.name == "tatoeba":
        stem = "train-en-cs/tatoeba" if text.language == "cs" else "train-en-es/tatoeba-anki"
        lines = zip(*(corpora.read(f"{stem}.{side}.gz") for side in text.languages), strict=True)
    else:
        lines = zip(*(corpora.lines(text.name, side) for side in text.languages), strict=True)
    short = [line for line in lines if 3 < len(line[1].split()) <= LONGEST]
    return gatherer.annotator.pairs(*zip(*corpora.spread(short, TEXTS[text]), strict=True))


def _candidates(gatherer, bitext):
    return [one for one in gatherer.candidates(bitext, "agreement") if one.rule == RULE]


def _own_forms(text, sound, kind):
    forms, wrong = forms_of(text.language), {}
    classes = {"determiner": ("DET",), "adjective": ("ADJ",), "verb": ("VERB", "AUX")}[kind]
    for pair in sound:
        for word in pair.target:
            one = forms.inflection(word.lower_)
            if one and one.role == kind and any(source.pos_ in classes for source in pair.sources_of(word)):
                others = [
                    form for form in one.forms if not forms.readings(form) & forms.readings(word.lower_)
                ]
                wrong |= {word.lower_: others} if (others := list(filter(str.isalpha, others))) else {}
    return wrong


def _breaks(text, sound, kind, generator):
    """Sentences that have a word of the kind, with an edit that breaks one."""
    if text.name == "treebank":
        edits = dict(broken_sentences(text.language, "dev", kind, generator))
        return [(pair, edits[pair.target.text]) for pair in sound if pair.target.text in edits]
    wrong, found = (
        _own_forms(text, sound, kind) if text.language == "it" else wrong_forms(text.language, "dev")[kind],
        [],
    )
    for pair in sound:
        if words := [
            one for one in pair.target if one.lower_ in wrong and one.pos_ not in ("NOUN", "PRON", "SCONJ")
        ]:
            word = generator.choice(words)
            found.append(
                (pair, Edit(span_of(word), cased_like(generator.choice(wrong[word.lower_]), word.text)))
            )
    return found


def _plant(text, gatherer, sound, kind):
    found = _breaks(text, sound, kind, random.Random(f"{text} {kind}"))
    if not (drawn := corpora.spread(found, _PLANTED[text.genre])):
        return
    wordings = [apply_edits(pair.target.text, [edit]) for pair, edit in drawn]
    if text.name == "treebank":
        broken = sourceless(wordings, text.language)
    else:
        broken = gatherer.annotator.retargeted([pair for pair, _ in drawn], wordings)
    near = [
        one
        for one in _candidates(gatherer, broken)
        if abs(one.span.start - drawn[one.sentence][1].span.start) < 25
    ]

    def restores(trial):
        return trial.after == drawn[trial.candidate.sentence][0].target.text

    gatherer.add(_ORIGINS[kind], broken, near, restores, _PLACES * len(found) / len(drawn))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="a pattern for the names of the texts")
    options = parser.parse_args()
    corpora.keep_annotations()
    for text in (one for one in TEXTS if re.search(options.only, str(one))):
        gatherer = Gatherer(text, options.folder)
        gatherer.weigher.least = 0  # The candidates are few, and were screened by the judge already.
        sound = _sound(text, gatherer)
        gatherer.add("untouched", sound, _candidates(gatherer, sound), lambda trial: False)
        gatherer.save(options.folder / f"{text}.untouched")
        gatherer.examples = []
        for kind in KINDS[: 2 if text.language == "de" else None]:
            _plant(text, gatherer, sound, kind)
        for one in gatherer.examples:
            one.signs["is_short_text"] = 0.0  # as in the text that they were drawn from
        gatherer.save(options.folder / f"{text}.planted")


if __name__ == "__main__":
    main()
