"""Holds the rendering of *it* to its predicted class (Novák, Nedoluzhko and Žabokrtský 2013, section 4.1).

The classifier is wrong about one time in three, and the decision model has no labels for it. So `check` only
notes what it is surest of, and a draft follows the class only if the user gives that a weight.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import ClassVar, NamedTuple

from spacy.tokens import Token

from docweft.discourse.brief import Brief
from docweft.discourse.classifiers import of_kind
from docweft.discourse.coverage import covers
from docweft.discourse.it.labelling import Chances, czech_classes
from docweft.discourse.it.renderings import DEMONSTRATIVE, NULL, PERSONAL, Rendering
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Fault, Phenomenon
from docweft.discourse.reading import Reading, reading_of
from docweft.language.coreference import Mention, Resolution
from docweft.language.locales import locale_module
from docweft.language.pairs import Pair, span_of

RULE, SHIPPED, OWN = "it-class", "it_class", "own_it_class"

_NOTED_FROM = 9.0
"""How many times likelier than the translation's wording another must be."""
_LIKELY, _FLOOR = 0.5, 0.01
_MEANINGS = {
    PERSONAL: "to stand for a noun, and so to want a personal pronoun, or none as the subject",
    DEMONSTRATIVE: "to want the demonstrative pronoun",
    NULL: "to stand for nothing, and so to want no pronoun",
}


class _Doubt(NamedTuple):
    mention: Mention
    place: Token
    message: str
    odds: float
    changes: tuple[Change, ...]


class It(Phenomenon):
    name = "pronoun"
    weights: ClassVar[Mapping[str, float]] = {SHIPPED: 0.0, OWN: 1.0}

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._own = of_kind(brief.classifiers, "it-cs")
        self._known: tuple[Reading, Chances] | None = None

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        for mention, place, message, odds, changes in self._doubts(bitext):
            if odds >= _NOTED_FROM:
                spans = span_of(place), span_of(mention.token)
                yield Fault("pronoun", "note", message, mention.sentence, *spans, changes=changes, rule=RULE)

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        for mention, place, _, odds, changes in self._doubts(bitext):
            if changes and odds > 1:
                signs = {OWN if self._own else SHIPPED: log(odds)}
                yield Candidate(
                    "pronoun", RULE, "", mention.sentence, span_of(place), None, (), changes, signs
                )

    def _doubts(self, bitext: Bitext) -> Iterator[_Doubt]:
        if not covers(self.brief.languages, "it.py"):
            return
        reading, rules = reading_of(bitext, self.brief), locale_module(self.brief.languages.target, "it")
        if not self._known or self._known[0] is not reading:
            self._known = reading, czech_classes(reading.coreference, self._own)
        for mention, chances in self._known[1].items():
            rendering = Rendering(bitext[mention.sentence], mention.token, rules)
            if not rendering.classes:
                continue
            noun, sureness = _antecedent(reading.coreference.pronouns[mention], bitext)
            genders = rules.noun_genders(noun) if noun is not None else set()
            wanted = max(chances, key=chances.__getitem__)
            if wanted not in rendering.classes:
                message = f"“{mention.token}” seems {_MEANINGS[wanted]}"
                odds = chances[wanted] / max(sum(chances.get(one, 0) for one in rendering.classes), _FLOOR)
            elif wanted == PERSONAL and genders and not genders & rendering.genders:
                message = f"“{mention.token}” seems to stand for “{noun}”, which has another gender"
                chance = chances[wanted] * sureness
                odds = chance / max(1 - chance, _FLOOR)
            else:
                continue
            edits = rendering.edits(wanted, min(genders) if len(genders) == 1 else None)
            yield _Doubt(
                mention, rendering.place, message, odds, tuple(Change(mention.sentence, one) for one in edits)
            )


def _antecedent(resolution: Resolution, bitext: Bitext) -> tuple[Token | None, float]:
    """The word that translates a common noun in the singular, and the chance that *it* stands for that."""
    for mention, chance in resolution.nouns.items():
        words = bitext[mention.sentence].targets_of(mention.token)
        if chance > _LIKELY and mention.token.tag_ == "NN" and len(words) == 1:
            return words[0], chance
    return None, 0.0
