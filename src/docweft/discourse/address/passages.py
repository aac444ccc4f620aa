"""Finds the sentences that address someone, and groups them by who speaks to whom."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

from spacy.tokens import Token

from docweft.discourse.address.appeals import appeal_of, calls_several
from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Change
from docweft.discourse.reading import Reading, reading_of
from docweft.discourse.turns import Turn, member_named
from docweft.formats.cast import EVERYONE, Formality
from docweft.language.address import Appeal, Use
from docweft.language.inflection import InflectingGrammar, grammar_for
from docweft.language.inflection.rewriting import Rewrite, edits_for
from docweft.language.listed_address import listed_uses
from docweft.language.locales import locale_has, locale_module, locale_table
from docweft.language.pairs import Pair

_NO_VERBS = frozenset({"noun", "name", "adjective", "adjectival", "adverb", "other"})
_DESCRIPTIONS = frozenset({"P3s", "W", "K"})


class Relation(NamedTuple):
    speaker: str | None
    addressee: str | None
    quotation: int


@dataclass(frozen=True)
class Passage:
    """A sentence that shows a form of address."""

    sentence: int
    relation: Relation
    turn: Turn
    appeal: Appeal
    uses: list[Use]

    def against(self, wanted: Formality, *, is_asked_for: bool) -> list[Use]:
        """The words in the other form. A true plural has its own, which only a request overrules."""
        is_plural = self.appeal.plural or any(one.plural for one in self.uses)
        others = [one for one in self.uses if one.form != wanted]
        if is_plural and not is_asked_for:
            return [
                one for one in others if one.form == "informal" and not self.appeal.plural and not one.plural
            ]
        return others

    @property
    def is_mixed(self) -> bool:
        """Whether one person is addressed in both forms."""
        return (
            len({one.form for one in self.uses if one.firm and not one.plural}) > 1 and not self.appeal.plural
        )

    @property
    def vote(self) -> Formality | None:
        forms = {one.form for one in self.uses if not one.plural}
        is_clear = len(forms) == 1 and not self.appeal.plural and not any(one.plural for one in self.uses)
        return forms.pop() if is_clear else None


def _uses(pair: Pair, appeal: Appeal, language: str) -> list[Use]:
    """A command that is also a description, a noun or a label is no evidence, unless its sentence tells."""
    if not (own := locale_module(language, "address")):
        return listed_uses(pair, appeal, language)
    found = own.uses(pair, appeal)
    plain = {one.form for one in found if not _has_another_reading(one, language)}
    return [one for one in found if one.form in plain or (appeal.is_spoken and not _is_label(one.token))]


def _is_label(word: Token) -> bool:
    return word.doc[word.i + 1 : word.i + 2].text == ":"


def _has_another_reading(use: Use, language: str) -> bool:
    """*Muestra* and *Affiche* describe too, *Hinweis* is a noun, and *Zeige alle* is a label."""
    word, rules = use.token, cast(InflectingGrammar, grammar_for(language)).rules
    spelling, following = word.text.lstrip("&_"), word.doc[word.i + 1 : word.i + 2]
    if not use.is_verb or any(one.lower_.strip("-") in _pronouns(language) for one in following):
        return False
    classes = set(rules.word_classes(spelling))
    has_object = grammar_for(language).word_cells(following.text).determiner
    if use.form == "formal":
        return "noun" in classes and not has_object
    if has_object and not rules.has_cases:  # With cases, it may be a genitive.
        classes -= {"noun"}
    if word.doc.text.rstrip()[-1] not in ".!?":
        return True
    slots = {slot for _, slot in rules.verb_slots(spelling.lower())}
    last = next(one for one in reversed(word.doc) if one.is_alpha or one == word)
    ends_in_infinitive = (
        last != word and last.is_lower and rules.verb_form(last.text, "W") and rules.has_cases
    )
    return bool(classes & _NO_VERBS or slots & _DESCRIPTIONS or ends_in_infinitive)


def _pronouns(language: str) -> list[str]:
    return list(locale_table(language, "address")["after_commands"])


class Passages:
    def __init__(self, brief: Brief) -> None:
        self._brief = brief
        self._reading: Reading | None = None
        self._known: dict[tuple[Pair, bool], tuple[Appeal | None, list[Use]]] = {}

    def of(self, bitext: Bitext) -> list[Passage]:
        self._reading = reading_of(bitext, self._brief)
        return list(self._found(bitext, self._reading.turns))

    def _found(self, bitext: Bitext, turns: list[Turn]) -> Iterator[Passage]:
        known, self._known = self._known, {}
        language, to_several = self._brief.languages.target, False
        for sentence, (pair, turn) in enumerate(zip(bitext, turns, strict=True)):
            is_new_speaker = sentence > 0 and turn.speaker != turns[sentence - 1].speaker
            to_several &= not turn.vocative and not is_new_speaker
            key = pair, to_several
            if key not in known:
                appeal = appeal_of(pair.source, turn.start, to_several=to_several)
                known[key] = appeal, _uses(pair, appeal, language) if appeal else []
            appeal, uses = self._known[key] = known[key]
            if appeal and appeal.plural and locale_table(language, "address").get("one_plural"):
                uses = [one for one in uses if one.form == "informal"]
            quotation = turn.quotations[min(appeal.pronouns + appeal.commands).i] if appeal else 0
            if appeal and uses:
                addressee = None if quotation else turn.addressee
                yield Passage(sentence, Relation(turn.speaker, addressee, quotation), turn, appeal, uses)
            is_singular = any(one.form == "informal" and not one.plural for one in uses)
            is_plural = appeal.plural if appeal else len(pair.source) < 8 and calls_several(pair.source)
            to_several = (to_several or is_plural) and not is_singular and not any(turn.quotations)

    def asked_for(self, relation: Relation) -> Formality | None:
        """By the cast, else by the brief."""
        members = self._brief.cast
        speaker = member_named(members, relation.speaker or "I") if not relation.quotation else None
        name = relation.addressee or "you"
        listener = member_named(members, name)
        lists: dict[Formality, tuple[str, ...]] = (
            {"informal": speaker.informal_with, "formal": speaker.formal_with} if speaker else {}
        )
        for form, names in lists.items():
            if any(
                one.casefold() == name.casefold() or (listener and member_named(members, one) == listener)
                for one in names
            ):
                return form
        return next((form for form, names in lists.items() if EVERYONE in names), self._brief.formality)

    def changes(self, pair: Pair, passage: Passage, uses: list[Use]) -> tuple[Change, ...]:
        """The whole sentence or nothing: each word can be rewritten, and each command was found."""
        has_rules = locale_has(self._brief.languages.target, "address.py")
        if (
            has_rules
            and any(one.form == "informal" for one in uses)
            and passage.appeal.has_lost_commands(passage.uses)
        ):
            return ()
        words: Rewrite = {}
        for one in uses:
            if one.words is None:
                return ()
            words |= one.words
        if elision := locale_module(self._brief.languages.target, "elision"):
            elision.join(pair.target, words)
        return tuple(Change(passage.sentence, edit) for edit in edits_for(pair.target, words))
