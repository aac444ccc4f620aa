"""Labels simple pasts as narrative or not, and any finite verb with the French tense that it calls for."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from docweft.discourse.classifiers import Classifier, meanings, renamed
from docweft.discourse.labels import Label, SourceText
from docweft.discourse.tense.english import VerbPhrase, simple_pasts, verb_phrases
from docweft.discourse.tense.features import instance
from docweft.language.locales import locale_file
from docweft.language.maxent import Instance, MaxEnt

NARRATIVITY_MODEL = locale_file("en", "narrativity.npz")
FRENCH_TENSE_MODEL = locale_file("en", "french-tense.npz")
NARRATIVE, NON_NARRATIVE = CLASSES = "Narrative", "Non-narrative"


@cache
def _model(path: Path) -> MaxEnt:
    return MaxEnt.load(path)


def tense_instances(text: SourceText, phrases: Sequence[VerbPhrase], language: str = "fr") -> list[Instance]:
    vectors = text.vectors(one.sentence for one in phrases)
    previous = {number: text.docs[number - 1].text if number else "" for number in vectors}
    return [instance(one, vectors[one.sentence], previous[one.sentence], language) for one in phrases]


def _distributions(
    model: Path | Classifier, text: SourceText, phrases: Sequence[VerbPhrase], language: str = "fr"
) -> list[dict[str, float]]:
    if not phrases:
        return []
    loaded = _model(model) if isinstance(model, Path) else model.model
    return loaded.distributions(tense_instances(text, phrases, language))


def narrativity(
    text: SourceText, phrases: Sequence[VerbPhrase], language: str = "fr", own: Classifier | None = None
) -> list[float]:
    """How likely each is to be narrative, and so perfective in `language`. One's `own` knows no language."""
    if own:
        names = meanings(own, CLASSES)
        return [renamed(one, names).get(NARRATIVE, 0.0) for one in _distributions(own, text, phrases)]
    return [one.get(NARRATIVE, 0.0) for one in _distributions(NARRATIVITY_MODEL, text, phrases, language)]


def presentness(text: SourceText, phrases: Sequence[VerbPhrase]) -> list[float]:
    """How likely translators are to use the present, as they do for reported speech and in headlines."""
    return [one.get("present", 0.0) for one in _distributions(FRENCH_TENSE_MODEL, text, phrases)]


def label_narrativity(text: SourceText, own: Classifier | None = None) -> Iterator[Label]:
    phrases = [one for number, doc in enumerate(text.docs) for one in simple_pasts(number, doc)]
    return _labels(own or NARRATIVITY_MODEL, text, phrases)


def label_french_tense(text: SourceText) -> Iterator[Label]:
    phrases = [one for number, doc in enumerate(text.docs) for one in verb_phrases(number, doc)]
    return _labels(FRENCH_TENSE_MODEL, text, phrases)


def _labels(model: Path | Classifier, text: SourceText, phrases: Sequence[VerbPhrase]) -> Iterator[Label]:
    for phrase, chances in zip(phrases, _distributions(model, text, phrases), strict=True):
        best = max(chances, key=chances.__getitem__)
        yield Label(phrase.sentence, tuple(verb.i for verb in phrase.verbs), best, chances[best])
