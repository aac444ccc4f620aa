"""The pipeline with the user's translation as the draft, up to finding its faults."""

from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import get_args

from docweft.discourse import registry
from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Kind, Phenomenon
from docweft.errors import InputError
from docweft.language.given_annotation import GivenFiles
from docweft.language.inflection import INFLECTED_LANGUAGES, grammar_for
from docweft.pipeline.review.bitexts import Part, read_faults, read_parts
from docweft.pipeline.review.findings import Checked, Recorder
from docweft.pipeline.review.paired_files import PairedFiles
from docweft.pipeline.review.pairing import PairedSentence

KINDS: tuple[Kind, ...] = get_args(Kind)
_ENOUGH_WORDS = 30


@dataclass(frozen=True)
class Review:
    """A translation, and what to hold it to."""

    files: PairedFiles
    brief: Brief
    kinds: Collection[str] = KINDS
    dismissed: Container[str] = ()
    given: GivenFiles = field(default_factory=GivenFiles)

    def __post_init__(self) -> None:
        if unknown := sorted(set(self.kinds) - set(KINDS)):
            raise InputError(f"unknown kind of finding {unknown[0]!r}; choose from {', '.join(KINDS)}")

    def phenomena(self) -> list[Phenomenon]:
        return [
            each
            for each in registry.phenomena(self.brief)
            if each.name in self.kinds or each.name not in KINDS
        ]

    def parts(self) -> Iterator[Part]:
        for number, part in enumerate(read_parts(self.files, self.given, self.phenomena)):
            if not number:
                _refuse_other_language(part.sentences, self.brief.languages.target)
            yield part

    def empty_result(self) -> Checked:
        unchecked = [phenomenon.unchecked() for phenomenon in self.phenomena()]
        return Checked(self.brief.languages, unchecked=[*self.files.left_out, *filter(None, unchecked)])

    def check(self) -> Checked:
        result = self.empty_result()
        for sentences, faults in read_faults(self.files, self.given, self.phenomena):
            if not result.sentences:
                _refuse_other_language(sentences, self.brief.languages.target)
            wanted = (fault for fault in faults if fault.kind in self.kinds)
            Recorder(result, sentences).record(wanted, self.dismissed)
        return result


def _refuse_other_language(sentences: list[PairedSentence], language: str) -> None:
    """A grammar finds nothing in a text of another language, which would pass for a clean result."""
    if language not in INFLECTED_LANGUAGES:
        return
    # Words that stand in the source too are untranslated, and get findings of their own.
    own = (
        word
        for pair in sentences
        for word in pair.target.text.split()
        if len(word) > 3 and word.isalpha() and word.islower() and word not in pair.source.text
    )
    known = list(map(grammar_for(language).is_word, islice(own, 10 * _ENOUGH_WORDS)))
    if len(known) >= _ENOUGH_WORDS and sum(known) < len(known) / 2:
        raise InputError(
            f"the translation does not seem to be in {language}; check --to, and that the source comes first"
        )
