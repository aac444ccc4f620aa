"""Du, ihr and Sie, told apart from *sie* and *ihr* of the third person."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from docweft.formats.cast import Formality
from docweft.language.address import Appeal, Use, doubting_if_incomplete
from docweft.language.inflection.rewriting import capitalised, cased_like, opens_sentence
from docweft.language.locales.de.inflection.conjugation import conjugation, readings
from docweft.language.pairs import Pair

_POSSESSIVE = re.compile(r"(dein|eur|euer|ihr)(e[mnrs]?|s|)")
_JOINERS = frozenset({"und", "oder", "aber", "denn", "sondern"})
_SUBJECTS = frozenset({"ich", "du", "er", "wir", "man"})
_BEFORE_COMMANDS = frozenset({"bitte", "dann", "so", "jetzt", "nun", "also", "danach", "anschließend"})
_THIRD_PERSON = frozenset({"they", "them", "their", "theirs", "she", "her", "hers", "its"})
_DATIVE_REFLEXIVES = frozenset({"merken", "leisten", "wünschen", "überlegen", "gönnen", "helfen", "nehmen"})
_DATIVE_PREPOSITIONS = frozenset({"mit", "bei", "von", "zu", "nach", "aus", "vor", "hinter", "neben"})
_MODALS = frozenset({"können", "müssen", "sollen", "wollen", "dürfen", "mögen", "werden"})


@dataclass
class _Clause:
    words: list[Token]
    is_joined: bool
    """Whether it follows *und* or the like, and so may share the subject before it."""
    person: str = ""
    """`2s`, `2p` or `3p`, if the addressee is its subject."""
    verb: Token | None = None


def uses(pair: Pair, appeal: Appeal) -> list[Use]:
    return doubting_if_incomplete(list(_Sentence(pair, appeal).uses()), appeal)


def _clauses(doc: Doc) -> list[_Clause]:
    clauses = [_Clause([], False)]
    for token in doc:
        is_mark = token.is_punct and token.text not in "-/%„“\"'"
        if is_mark or token.lower_ in _JOINERS:
            clauses.append(_Clause([], not is_mark))
        elif not token.is_punct:
            clauses[-1].words.append(token)
    return [clause for clause in clauses if clause.words]


def _is_compared(pronoun: Token) -> bool:
    """*So alt wie du*."""
    return pronoun.i > 0 and pronoun.nbor(-1).lower_ in ("wie", "als")


class _Sentence:
    def __init__(self, pair: Pair, appeal: Appeal) -> None:
        self._pair, self._appeal = pair, appeal
        self._informal = "2p" if appeal.plural else "2s"

    def uses(self) -> Iterator[Use]:
        previous = None
        for clause in _clauses(self._pair.target):
            found = list(
                self._command(clause) or self._statement(clause) or self._continuation(clause, previous)
            )
            yield from found
            if (
                not clause.person
                and previous
                and any(word.tag_ in ("PTKZU", "VVIZU") for word in clause.words)
            ):
                clause.person = previous.person
            taken = {index for one in found for index in (one.token.i, *(one.words or ()))}
            yield from (
                one for word in clause.words if word.i not in taken for one in self._word(word, clause)
            )
            previous = clause if clause.person or not clause.is_joined else previous

    def _command(self, clause: _Clause) -> list[Use]:
        words = [word for word in clause.words if word.lower_ not in _BEFORE_COMMANDS]
        if not words or not self._appeal.commands or words[0].tag_ == "ART":
            return []
        verb, following = words[0], words[1] if words[1:] else None
        is_ordered = self._appeal.is_ordered_by(self._pair, verb)
        if following is not None and following.text == "Sie" and following.i == verb.i + 1:
            lemma = "sein" if verb.lower_ == "seien" else self._lemma(verb, "P3p")
            is_asked = any(word in self._appeal.subjects for word in self._pair.sources_of(following))
            is_question = clause.words[-1].i + 1 < len(verb.doc) and clause.words[-1].nbor().text == "?"
            if not lemma or is_question or lemma in _MODALS - {"werden"} or (is_asked and not is_ordered):
                return []
            clause.person, clause.verb = "3p", verb
            form = conjugation(lemma)["Y" + self._informal]
            return [
                Use(
                    verb,
                    "formal",
                    {verb.i: cased_like(form, verb.text), following.i: ""},
                    self._appeal.plural,
                    is_verb=True,
                )
            ]
        is_ordered |= verb.tag_ == "VVIMP"
        has_subject = any(word.lower_ in _SUBJECTS for word in words)
        for person in ("2s", "2p") if is_ordered and not has_subject else ():
            if (lemma := self._lemma(verb, "Y" + person)) and (person == "2s" or self._appeal.plural):
                clause.person, clause.verb = person, verb
                form = "seien" if lemma == "sein" else lemma
                return [
                    Use(
                        verb,
                        "informal",
                        {verb.i: f"{cased_like(form, verb.text)} Sie"},
                        person == "2p",
                        is_verb=True,
                    )
                ]
        return []

    def _statement(self, clause: _Clause) -> list[Use]:
        for word in clause.words:
            person = {"du": "2s", "ihr": "2p", "sie": "3p"}.get(word.lower_)
            if person is None or (person == "3p" and not self._is_formal_subject(word, clause)):
                continue
            verb = self._verb_of(word, clause, person)
            if person == "2p" and (verb is None or not self._is_you(word) or self._owns(word)):
                continue
            clause.person, clause.verb = person, verb
            pronoun = self._pronoun(word, person, "Sie", "ihr" if self._appeal.plural else "du")
            if _is_compared(word) and (verb is None or verb.i < word.i):
                return [pronoun]
            return [pronoun._replace(words=None)] if verb is None else [pronoun, self._verb(verb, person)]
        return []

    def _continuation(self, clause: _Clause, previous: _Clause | None) -> list[Use]:
        """A second verb of the same subject."""
        person = previous.person if previous else ""
        for word in clause.words:
            renders_verb = any(one.pos_ in ("VERB", "AUX") for one in self._pair.sources_of(word))
            is_verb = word.is_lower and (renders_verb or word.pos_ in ("VERB", "AUX"))
            # *Liest* and *lässt* are also of the third person.
            is_distinct = is_verb and any(
                slot[1:] == "2s" and slot[0] != "Y" and lemma.removesuffix("en")[-1] not in "sßxz"
                for lemma, slot in readings(word.lower_)
            )
            if person == "2s" and is_distinct:
                clause.person, clause.verb = person, word
                return [self._verb(word, person)]
        has_subject = any(word.dep_ == "sb" or word.lower_ in _SUBJECTS for word in clause.words)
        if not (previous and previous.verb and clause.is_joined) or has_subject:
            return []
        was_last = previous.verb == previous.words[-1] and len(previous.words) > 2
        verb = clause.words[-1 if was_last else 0]
        follows_modal = self._lemma(previous.verb, person) in _MODALS and len(clause.words) == 1
        if (
            not verb.is_lower
            or follows_modal
            or not self._lemma(verb, person)
            or not any(one.pos_ in ("VERB", "AUX") for one in (verb, *self._pair.sources_of(verb)))
        ):
            return []
        clause.person, clause.verb = person, verb
        return [self._verb(verb, person)._replace(firm=verb.tag_.endswith("FIN"))]

    def _verb_of(self, subject: Token, clause: _Clause, person: str) -> Token | None:
        """It is beside its subject, or it ends a subordinate clause."""
        at = clause.words.index(subject)
        is_subordinate = at > 0 and (
            clause.words[0].tag_ in ("KOUS", "PRELS", "PWAV", "PWS", "PWAT")
            or clause.words[at - 1].tag_ == "PRELS"
        )
        before = [word for word in clause.words[:at] if word.is_lower or opens_sentence(word.doc, word.i)]
        after = clause.words[at + 1 :]
        ending = [word for word in reversed(after) if word.pos_ in ("VERB", "AUX")] or after[-1:]
        places = [*before[-1:], *(ending if is_subordinate else after[:1]), subject.head, *ending]
        return next((word for word in places if word in clause.words and self._lemma(word, person)), None)

    def _is_formal_subject(self, word: Token, clause: _Clause) -> bool:
        if not self._is_formal(word) or any(other.lower_ in _SUBJECTS for other in clause.words):
            return False
        verb = self._verb_of(word, clause, "3p")
        if verb is None or (word.i and word.nbor(-1).tag_ == "APPR"):
            return False
        sources = self._pair.sources_of(word)
        is_object = any(one in self._appeal.objects for one in sources) or not self._appeal.subjects
        has_subject = any(other.dep_ == "sb" and other != word for other in clause.words)
        is_finite = verb.tag_.endswith("FIN") or not any(
            other.tag_.endswith(("FIN", "ZU")) for other in clause.words
        )
        return is_finite and not (is_object and (has_subject or word.dep_ != "sb"))

    def _verb(self, verb: Token, person: str) -> Use:
        lemma, slot = next(one for one in readings(verb.lower_) if one[1][1:] == person and one[1][0] != "Y")
        form = conjugation(lemma)[slot[0] + (self._informal if person == "3p" else "3p")]
        return self._use(verb, person, cased_like(form, verb.text))._replace(is_verb=True)

    def _word(self, word: Token, clause: _Clause) -> Iterator[Use]:
        lower, is_several = word.lower_, self._appeal.plural
        if lower in ("dich", "dir", "euch"):
            person = "2p" if lower == "euch" else "2s"
            is_dative = lower == "dir" or (lower == "euch" and word.dep_ == "da")
            has_own_subject = any(one.lower_ in _SUBJECTS - {"du"} for one in clause.words if one.i < word.i)
            other = (
                "sich" if clause.person == person and not has_own_subject else "Ihnen" if is_dative else "Sie"
            )
            yield self._pronoun(word, person, other, "")._replace(firm=lower != "euch" or other == "sich")
        elif lower == "sich" and clause.person == "3p":
            yield self._pronoun(word, "3p", "", "euch" if is_several else self._reflexive(word, clause))
        elif lower in ("sie", "ihnen") and self._is_formal(word):
            case = 2 if lower == "ihnen" else 0 if _is_compared(word) else 1
            found = self._pronoun(
                word, "3p", "", (("du", "dich", "dir"), ("ihr", "euch", "euch"))[is_several][case]
            )
            # With no "you" in the source, it is the subject of a command whose object came first.
            found = found._replace(words=None) if case == 1 and not self._appeal.pronouns else found
            yield found._replace(firm=case != 1 or word.dep_ != "sb" or not self._appeal.subjects)
        elif match := _POSSESSIVE.fullmatch(lower):
            stem, ending = match.groups()
            if stem != "ihr":
                yield self._pronoun(word, "2s" if stem == "dein" else "2p", "Ihr" + ending, "")
            elif self._is_formal(word):
                own = ("eur" if ending else "euer") if is_several else "dein"
                yield self._pronoun(word, "3p", "", own + ending)

    def _reflexive(self, word: Token, clause: _Clause) -> str:
        has_object = any(
            other.dep_ == "oa" and other != word and other.lower_ != "sie" for other in clause.words
        )
        lemmas = {other.lemma_ for other in clause.words}
        is_dative = (
            has_object
            or bool(lemmas & _DATIVE_REFLEXIVES)
            or word.doc[word.i - 1].lower_ in _DATIVE_PREPOSITIONS
        )
        return "dir" if is_dative or "sicher" in lemmas else "dich"

    def _is_formal(self, word: Token) -> bool:
        """A capital tells, except where every word has one."""
        if not word.text[0].isupper():
            return False
        return self._is_you(word) if word.is_upper or opens_sentence(word.doc, word.i) else True

    def _is_you(self, word: Token) -> bool:
        if sources := [one for one in self._pair.sources_of(word) if one.pos_ == "PRON"]:
            return sources[0] in self._appeal.pronouns
        return bool(self._appeal.pronouns) and not any(
            one.lower_ in _THIRD_PERSON for one in self._pair.source
        )

    def _owns(self, word: Token) -> bool:
        return any(one in self._appeal.possessives for one in self._pair.sources_of(word))

    def _lemma(self, word: Token, slot: str) -> str | None:
        """`slot` is a whole one, or a person in any tense."""
        found = (
            lemma
            for lemma, one in readings(word.lower_)
            if one == slot or (one[1:] == slot and one[0] != "Y")
        )
        return next(found, None)

    def _pronoun(self, word: Token, person: str, formal: str, informal: str) -> Use:
        other = informal if person == "3p" else formal
        is_first = opens_sentence(word.doc, word.i) and word.text[0].isupper()
        is_shouted = word.is_upper and len(word) > 1
        return self._use(
            word, person, other.upper() if is_shouted else capitalised(other) if is_first else other
        )

    def _use(self, word: Token, person: str, other: str) -> Use:
        form: Formality = "formal" if person == "3p" else "informal"
        return Use(word, form, {word.i: other}, person == "2p" or self._appeal.plural)
