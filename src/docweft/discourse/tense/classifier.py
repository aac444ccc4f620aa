"""Labels simple pasts as narrative or not, and any finite verb with the French tense that it calls for."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from docweft.discourse.labels import Label, SourceText
from docweft.discourse.tense.english import VerbPhrase, simple_pasts, verb_phrases
from docweft.discourse.tense.features import instance
from docweft.language.locales import locale_file
from docweft.language.maxent import MaxEnt

NARRATIVITY_MODEL = locale_file("en", "narrativity.npz")
FRENCH_TENSE_MODEL = locale_file("en", "french-tense.npz")
NARRATIVE, NON_NARRATIVE = "Narrative", "Non-narrative"


@cache
def _model(path: Path) -> MaxEnt:
    return MaxEnt.load(path)


def _distributions(
    path: Path, text: SourceText, phrases: Sequence[VerbPhrase], language: str
) -> list[dict[str, float]]:
    if not phrases:
        return []
    vectors = text.vectors(one.sentence for one in phrases)
    previous = {number: text.docs[number - 1].text if number else "" for number in vectors}
    instances = [instance(one, vectors[one.sentence], previous[one.sentence], language) for one in phrases]
    return _model(path).distributions(instances)


def narrativity(text: SourceText, phrases: Sequence[VerbPhrase], language: str = "fr") -> list[float]:
    """How likely each is to be narrative, and so perfective in `language`."""
    return [one.get(NARRATIVE, 0.0) for one in _distributions(NARRATIVITY_MODEL, text, phrases, language)]


def presentness(text: SourceText, phrases: Sequence[VerbPhrase]) -> list[float]:
    """How likely translators are to use the present, as they do for reported speech and in headlines."""
    return [one.get("present", 0.0) for one in _distributions(FRENCH_TENSE_MODEL, text, phrases, "fr")]


def label_narrativity(text: SourceText) -> Iterator[Label]:
    phrases = [one for number, doc in enumerate(text.docs) for one in simple_pasts(number, doc)]
    return _labels(NARRATIVITY_MODEL, text, phrases)


def label_french_tense(text: SourceText) -> Iterator[Label]:
    phrases = [one for number, doc in enumerate(text.docs) for one in verb_phrases(number, doc)]
    return _labels(FRENCH_TENSE_MODEL, text, phrases)


def _labels(path: Path, text: SourceText, phrases: Sequence[VerbPhrase]) -> Iterator[Label]:
    for phrase, chances in zip(phrases, _distributions(path, text, phrases, "fr"), strict=True):
        best = max(chances, key=chances.__getitem__)
        yield Label(phrase.sentence, tuple(verb.i for verb in phrase.verbs), best, chances[best])
