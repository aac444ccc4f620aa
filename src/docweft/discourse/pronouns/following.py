"""Makes pronouns follow when another phenomenon gives their noun another gender."""

from collections.abc import Iterator
from typing import cast

from spacy.tokens import Span as Tokens
from spacy.tokens import Token

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Change
from docweft.discourse.pronouns.phenomenon import Pronouns
from docweft.discourse.reading import reading_of
from docweft.language.inflection import Gender
from docweft.language.locales import trait

_LIKELY, _CERTAIN, _POSSIBLE = 0.5, 0.72, 0.2


class Followers:
    """Keep one for a document: it works out the coreference on first use, and only once."""

    def __init__(self, brief: Brief) -> None:
        self._pronouns = Pronouns(brief)
        self._brief, self._bitext = brief, cast(Bitext, ())
        self._things: set[tuple[int, int]] = set()

    def may_be_a_person(self, bitext: Bitext, sentence: int, noun: Token) -> bool:
        """Of a source noun. A person's gender is not the word's to change."""
        if bitext is not self._bitext and trait(self._brief.languages.source, "analysed"):
            chances = reading_of(bitext, self._brief).coreference.personhood
            self._things = {
                (one.sentence, one.token.i) for one, chance in chances.items() if chance < _LIKELY
            }
            self._bitext = bitext
        return (sentence, noun.i) not in self._things

    def changes(
        self, bitext: Bitext, sentence: int, noun: Tokens, gender: Gender
    ) -> tuple[list[Change], bool]:
        """What follows from giving these target words a gender, and whether that is sure and complete."""
        found = list(self._following(bitext, sentence, noun, gender))
        return [change for changes, _ in found for change in changes], all(sure for _, sure in found)

    def _following(
        self, bitext: Bitext, sentence: int, noun: Tokens, gender: Gender
    ) -> Iterator[tuple[tuple[Change, ...], bool]]:
        for link in self._pronouns.links(bitext, range(sentence, sentence + 9)):
            ours = [one for one in link.antecedents if one.mention.sentence == sentence and one.token in noun]
            if not ours or ours[0].gender not in link.anaphor.genders or gender in link.anaphor.genders:
                continue
            # Its present gender rules out the antecedents that it does not agree with.
            chance = ours[0].chance * link.referential / link.support
            if chance > _LIKELY:
                changes, is_grammatical = link.changes(gender)
                yield changes, is_grammatical and chance > _CERTAIN
            elif chance > _POSSIBLE:
                yield (), False
