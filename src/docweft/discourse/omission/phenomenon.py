"""Gathers the checks for lost content into one phenomenon."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median

from docweft.discourse.brief import Brief
from docweft.discourse.neighbours import with_neighbours
from docweft.discourse.omission.dropped import is_unrelated, unmatched_stretches
from docweft.discourse.omission.negation import knows_negation, negation_faults
from docweft.discourse.omission.numbers import number_faults
from docweft.discourse.omission.text import one_sided, without_code
from docweft.discourse.omission.untranslated import stray_word_faults, untranslated_faults
from docweft.discourse.phenomenon import Bitext, Candidate, Fault, Phenomenon
from docweft.discourse.remembering import SentenceMemory
from docweft.document import LanguagePair, Span
from docweft.language.embedding import LANGUAGES
from docweft.language.locales import facts, lacks_word_spaces
from docweft.language.numbers import knows_number_words
from docweft.language.pairs import Pair


class Omission(Phenomenon):
    name = "omission"

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._texts = SentenceMemory(_texts_of)
        self._found: dict[object, list[Fault | Candidate]] = {}

    def unchecked(self) -> str | None:
        checks = {
            "dropped clauses": _aligns_words,
            "numbers in words": knows_number_words,
            "negation": knows_negation,
        }
        lacking = [what for what, knows in checks.items() if not all(map(knows, self.brief.languages))]
        source, target = self.brief.languages
        return f"Not checked from {source} to {target}: {', '.join(lacking)}." if lacking else None

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        return (one for one in self._all(bitext) if isinstance(one, Fault))

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        return (one for one in self._all(bitext) if isinstance(one, Candidate))

    def _all(self, bitext: Bitext) -> Iterator[Fault | Candidate]:
        """It is asked again after every change, when most sentences are as they were."""
        texts = self._texts.of(bitext)
        ratio = round(length_ratio(texts, self.brief.languages), 2)
        known, self._found = self._found, {}
        for sentence in range(len(bitext)):
            key = (sentence, ratio, *bitext[max(sentence - 1, 0) : sentence + 2])
            found = known[key] if key in known else self._found_in(bitext, sentence, texts[sentence], ratio)
            self._found[key] = found
            yield from found

    def _found_in(
        self, bitext: Bitext, sentence: int, texts: tuple[str, str], ratio: float
    ) -> list[Fault | Candidate]:
        pair, languages = bitext[sentence], self.brief.languages
        if fault := one_sided(pair.source.text, pair.target.text, sentence):
            return [fault]
        # The encoder reads capitals badly, so their links say little.
        is_aligned = all(map(_aligns_words, languages)) and not any(map(_is_in_capitals, texts))
        dropped = list(unmatched_stretches(pair, ratio, sentence)) if is_aligned else []
        faults = list(number_faults(*texts, languages, sentence))
        if faults and (wider := with_neighbours(bitext, sentence)):
            faults = faults if any(number_faults(*wider, languages, sentence)) else []
        copied = list(untranslated_faults(*texts, languages, sentence))
        faults += copied or stray_word_faults(*texts, languages.target, sentence)
        if all(map(knows_negation, languages)):
            faults += negation_faults(pair, texts, languages, sentence)
        is_suspect = any(fault.severity != "note" for fault in faults) or any(
            one.signs["short"] for one in dropped
        )
        if is_aligned and is_unrelated(bitext, sentence, has_other_faults=is_suspect):
            message = "the translation does not seem to be of this sentence"
            source, target = (Span(0, len(text)) for text in texts)
            return [Fault("omission", "warning", message, sentence, target, source, rule="unrelated")]
        return [*dropped, *faults]


def length_ratio(texts: Iterable[tuple[str, str]], languages: LanguagePair) -> float:
    """The length to expect of a translation. A terse document, as subtitles are, lowers it."""
    ratios = [len(target) / len(source) for source, target in texts if source and target]
    source, target = (facts(language).get("length") for language in languages)
    if not source or not target:
        return median([*ratios, 1.0, 1.0])
    usual = target / source
    return min(max(median([*ratios, *[usual] * 10]), 0.85 * usual), usual)


def _is_in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > 2 * sum(map(str.islower, text))


def _aligns_words(language: str) -> bool:
    return language in LANGUAGES and not lacks_word_spaces(language)


def _texts_of(bitext: Bitext, sentences: Sequence[int]) -> list[tuple[str, str]]:
    pairs = (bitext[sentence] for sentence in sentences)
    return [
        (without_code(pair.source.text, pair.source_atoms), without_code(pair.target.text, pair.target_atoms))
        for pair in pairs
    ]
