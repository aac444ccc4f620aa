"""Compares the gender that the source gives each person with the one that the translation does."""

from collections.abc import Iterator, Mapping

from spacy.tokens import Token

from docweft.discourse.brief import Brief
from docweft.discourse.people.hints import Hints
from docweft.discourse.people.person import CAST, HINTED, STATED, WRITTEN, Clue, Person, Word
from docweft.discourse.people.persons import Persons, is_definite
from docweft.discourse.people.signs import ClueSigns, is_bound
from docweft.discourse.people.wordings import Wording, wordings
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Evidence, Fault
from docweft.discourse.pronouns.phenomenon import GENDER_NAMES
from docweft.discourse.reading import Reading, reading_of
from docweft.document import Edit, Span
from docweft.language.coreference.lexicon import stated_gender
from docweft.language.locales import has_listed_forms
from docweft.language.pairs import Pair, span_of

FOR_A_DRAFT = "drafted-gender"
_ENOUGH = HINTED * 0.8


class Comparer:
    def __init__(self, brief: Brief, elsewhere: dict[str, list[Clue]]) -> None:
        self._brief = brief
        self._reading: Reading | None = None
        self._persons: list[Person] = []
        self._hints = Hints((), ())
        self._elsewhere = elsewhere
        self._wordings: dict[tuple[Pair, int, str | None], list[Wording]] = {}

    def collect(self, bitext: Bitext) -> None:
        """Names hold across the parts of a long text. *I* and *you* may not: it may be a folder."""
        for person in self._read(bitext):
            if verdict := person.verdict():
                for name in person.surnames():
                    self._elsewhere[name].append(verdict._replace(word=None))

    def compared(self, bitext: Bitext) -> list[Candidate | Fault]:
        found = (one for person in self._read(bitext) for one in self._compared(bitext, person))
        places = {(one.sentence, one.span, bool(one.message)): one for one in found}
        return sorted(places.values(), key=lambda one: one.sentence)

    def _read(self, bitext: Bitext) -> list[Person]:
        reading = reading_of(bitext, self._brief)
        if reading is not self._reading:
            self._reading, self._persons, self._wordings = reading, Persons(reading).all(), {}
            self._hints = Hints(self._persons, reading.sources)
        return self._persons

    def _compared(self, bitext: Bitext, person: Person) -> Iterator[Candidate | Fault]:
        others = Person(clues=[clue for name in person.surnames() for clue in self._elsewhere.get(name, ())])
        clue = person.verdict() or others.verdict()
        if not clue or clue.weight < STATED:
            clue = self._as_people_wrote(bitext, person) or clue
        if not clue or (clue.gender == "f" and _ENOUGH <= clue.weight < WRITTEN):
            yield from self._for_a_draft(bitext, person, clue)
        if clue and clue.weight >= _ENOUGH and clue.gender != "x":
            signs = ClueSigns(person, clue)
            for word in person.words:
                for wording in self._worded(bitext, word, clue.gender):
                    yield _other_gender(bitext[word.sentence], word, wording, clue, signs)
            return
        for word in sorted(person.words):
            is_someone = word.token.lower_ in ("i", "you") or is_definite(word.token) or len(person.words) > 1
            for wording in self._worded(bitext, word, None)[:1] if is_someone else ():
                yield _guessed(word, wording)
                return

    def _for_a_draft(self, bitext: Bitext, person: Person, clue: Clue | None) -> Iterator[Candidate]:
        """Less is needed to overrule an engine's masculine than a translator's. A sentence changes whole."""
        clue_signs = ClueSigns(person, clue) if clue else None
        for sentence, tokens in person.by_sentence.items():
            found: list[tuple[Word, Wording, dict[str, float]]] = []
            for word in (Word(sentence, token) for token in sorted(tokens) if not _is_several(token)):
                listed = [
                    (one, wording)
                    for one in (word, *self._hints.listed_after(word), *self._hints.unknown_bearers(word))
                    for wording in self._worded(bitext, one, "f")
                ]
                if not listed:
                    continue
                signs = clue_signs.of(word, listed[0][1]) if clue_signs else {}
                if _may_be_misread(bitext[sentence], listed[0][1], signs):
                    continue
                is_plain = all(signs.get(name) for name in ("plain_clue", "undisputed"))
                is_plain = is_plain and not signs["out_of_view"] and not signs["same_voice"]
                is_plain &= is_bound(word.token) or self._hints.is_own_capacity(person, word)
                if is_plain or self._hints.suggest_a_woman(person, word):
                    found += [(*one, {"plain_clue": is_plain, "has_a_clue": bool(clue)}) for one in listed]
            if found:
                yield _feminine(found)

    def _as_people_wrote(self, bitext: Bitext, person: Person) -> Clue | None:
        """The one gender that human sentences give the person."""
        genders = {
            wording.gender: word
            for word in person.words
            if bitext[word.sentence].fixed == "human"
            for wording in self._worded(bitext, word, None)
            if not wording.is_accepted_for_all
        }
        return (
            next(Clue(gender, WRITTEN, word) for gender, word in genders.items())
            if len(genders) == 1
            else None
        )

    def _worded(self, bitext: Bitext, word: Word, unless: str | None) -> list[Wording]:
        key = bitext[word.sentence], word.token.i, unless
        if key not in self._wordings:
            self._wordings[key] = list(
                wordings(key[0], word.token, self._brief.languages.target, unless=unless)
            )
        return self._wordings[key]


def _is_several(noun: Token) -> bool:
    return noun.tag_ in ("NNS", "NNPS") and not noun.dep_.startswith("nsubj")


def _feminine(found: list[tuple[Word, Wording, dict[str, float]]]) -> Candidate:
    edits: list[Edit] = []
    for _, wording, _ in found:
        new = [one for one in wording.edits if one not in edits]
        edits += [] if any(one.span.overlaps(other.span) for one in new for other in edits) else new
    word, first, signs = found[0]
    return Candidate(
        "pronoun",
        "person-gender",
        "",
        word.sentence,
        span_of(first.token),
        span_of(word.token),
        changes=tuple(Change(word.sentence, edit) for edit in edits),
        signs=signs | {"regular": first.sure, "bound": is_bound(word.token)},
        # Its own slot, or its chance would add to that of the finding.
        anchor=Span(first.token.idx, first.token.idx),
        weighed_as=FOR_A_DRAFT,
    )


def _described(wording: Wording) -> str:
    return f"“{wording.token}” is {GENDER_NAMES[wording.gender]}"


def _may_be_misread(pair: Pair, wording: Wording, signs: Mapping[str, float]) -> bool:
    """With no parse, the word may be another's, and a feminine may agree with a noun for a man (*oběť*)."""
    if not has_listed_forms(pair.target.lang_):
        return False
    is_only_linked = signs.get("named") and not signs["more_than_pronouns"]
    if wording.gender == "f" or not pair.is_short or is_only_linked:
        return True
    return any(stated_gender(one) == wording.gender for one in pair.source if one.dep_ == "nsubj")


def _other_gender(pair: Pair, word: Word, wording: Wording, clue: Clue, signs: ClueSigns) -> Candidate:
    found = signs.of(word, wording)
    told = (
        f"“{clue.word.token}”"
        if clue.word
        else "the cast"
        if clue.weight == CAST
        else "another part of the text"
    )
    evidence = [Evidence(at, span_of(token), None, token.text) for at, token in filter(None, [clue.word])]
    return Candidate(
        "pronoun",
        "cast" if clue.weight == CAST else "person-gender",
        f"{_described(wording)}, but {told} makes this person a {'woman' if clue.gender == 'f' else 'man'}.",
        word.sentence,
        span_of(wording.token),
        span_of(word.token),
        tuple(evidence),
        tuple(Change(word.sentence, edit) for edit in wording.edits),
        found,
        required="error" if clue.weight == CAST else "warning" if clue.weight == WRITTEN else None,
        spares_drafts=_may_be_misread(pair, wording, found),
    )


def _guessed(word: Word, wording: Wording) -> Fault:
    message = f"{_described(wording)}, but the source does not make this person a man or a woman."
    return Fault(
        "pronoun",
        "note",
        message,
        word.sentence,
        span_of(wording.token),
        span_of(word.token),
        rule="guessed-gender",
    )
