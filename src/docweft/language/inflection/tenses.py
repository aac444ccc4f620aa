"""A verb of a translation with its tense, and the edits that give it another form."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from docweft.document import Edit, Span
from docweft.language.locales import locale_module, locale_table, locale_words
from docweft.language.pairs import span_of

if TYPE_CHECKING:
    from spacy.tokens import Token

PRESENT, IMPERFECT, PERFECT, PRETERITE = "present", "imperfect", "perfect", "preterite"
"""The perfect is the passé composé, and the preterite the passé simple."""


class TargetVerb(NamedTuple):
    finite: Token
    participle: Token | None
    """Of a compound tense: *été* in *a été construit*."""
    lemma: str
    """Of the participle, if there is one."""
    person: str
    """Such as `3s`."""
    tense: str
    is_shared: bool = False
    """Whether it borrows an earlier verb's auxiliary: *allumé* in *a ouvert la porte et allumé la lampe*."""

    @property
    def is_perfective(self) -> bool | None:
        """None for any tense but the imperfect and the two that compete with it."""
        return {PERFECT: True, PRETERITE: True, IMPERFECT: False}.get(self.tense)

    @property
    def span(self) -> Span:
        return span_of(self.finite, self.participle)


def tense_words(language: str, *keys: str) -> frozenset[str]:
    return frozenset().union(*(locale_words(language, "tense", key) for key in keys))


def is_reflexive(finite: Token, language: str) -> bool:
    before = [one.lower_.rstrip("'’") for one in finite.doc[max(finite.i - 3, 0) : finite.i]]
    words = [word for word in before if word not in tense_words(language, "clitics")]
    reflexives = locale_table(language, "tense").get("reflexives", ())
    return any(" ".join(words[-count:]) in reflexives for count in (1, 2))


def with_finite(finite: Token, form: str, language: str) -> tuple[Edit, ...]:
    """Empty where the word before it cannot follow."""
    from docweft.language.inflection.rewriting import cased_like, edits_for

    words = {finite.i: cased_like(form, finite.text)}
    if elision := locale_module(language, "elision"):
        if finite.i and not elision.may_precede_verb(finite.nbor(-1).lower_, form):
            return ()
        elision.join(finite.doc, words)
    return edits_for(finite.doc, words)


def merged(edits: list[Edit]) -> tuple[Edit, ...]:
    """Edits that touch become one."""
    merged = edits[:1]
    for edit in edits[1:]:
        if (last := merged[-1]).span.end == edit.span.start:
            merged[-1] = Edit(Span(last.span.start, edit.span.end), last.replacement + edit.replacement)
        else:
            merged.append(edit)
    return tuple(merged)
