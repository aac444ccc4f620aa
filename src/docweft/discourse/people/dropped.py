"""Into English: *he* or *she* for a subject that the source leaves out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.tokens import Token

from docweft.discourse.brief import Brief
from docweft.discourse.gendered import clause_of, gendered_among
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Evidence, Fault
from docweft.discourse.turns import SPEAKING, member_named
from docweft.language.coreference.lexicon import (
    PRONOUNS,
    first_name_gender,
    name_words,
    named_gender,
    stated_gender,
)
from docweft.language.inflection import grammar_for
from docweft.language.inflection.cells import features_of
from docweft.language.inflection.rewriting import cased_like, edits_for
from docweft.language.inflection.romance.loading import romance_rules
from docweft.language.locales import has_listed_forms, locale_table, locale_words, trait
from docweft.language.pairs import Pair, said_of, span_of

_PERSONAL = {
    "m": {"it": "he", "its": "his", "itself": "himself"},
    "f": {"it": "she", "its": "her", "itself": "herself"},
}
_OTHER = {"he": "she", "his": "her", "himself": "herself", "she": "he", "herself": "himself", "her": "his"}
_REACH = 6
"""In sentences since the person was last the subject."""
_NEAR = 2


class _Known(NamedTuple):
    gender: str | None
    sentence: int
    token: Token


def supplied_subjects(bitext: Bitext, brief: Brief) -> Iterator[Candidate | Fault]:
    """A subject that is left out is the last one, unless its own verb or adjectives say otherwise.

    The translation lends its syntax, so the source needs no tagger.
    """
    language, surnames = brief.languages.source, _surnames(bitext)
    narration, quotation = _Thread(), None
    for sentence, pair in enumerate(bitext):
        marks = [one for one in pair.target if one.text in '"“”']
        if marks and not _opens(marks[0]):
            quotation = quotation or _Thread()
        for token in pair.target:
            if token in marks:
                quotation = _Thread() if _opens(token) else None
            thread, is_subject = quotation or narration, token.dep_.startswith("nsubj")
            if is_subject and token.lower_ in ("he", "she", "it") and _is_supplied(pair, token, language):
                yield from thread.doubts(bitext, sentence, token, _shown(pair, sentence, token, language))
                continue
            is_bare = is_subject and len(name_words(token)) == 1
            gender = _gender(pair, token, brief) or (surnames.get(token.text) if is_bare else None)
            is_topic = is_subject and _is_main(token)
            if gender and (is_topic or thread.topic is None):
                thread.turn_to(_Known(gender, sentence, token), token)
            elif gender or (is_topic and token.pos_ == "PROPN"):
                thread.rivals.add(gender)
            # With no word list to say that *the doctor* is a person, any noun may be.
            if is_subject and not gender and token.tag_ in ("NN", "NNP") and has_listed_forms(language):
                thread.topic = None


@dataclass
class _Thread:
    """Who is being spoken of. A quotation has its own, since whoever it names is not its speaker."""

    topic: _Known | None = None
    rivals: set[str | None] = field(default_factory=set)
    may_speak: bool = False
    """Whether the topic has a name or has spoken. Any other may be from a quotation whose marks are lost."""

    def turn_to(self, topic: _Known, subject: Token) -> None:
        self.topic, self.rivals = topic, set()
        self.may_speak = subject.dep_ == "nsubj" and (
            subject.pos_ == "PROPN" or subject.head.lemma_ in SPEAKING
        )

    def doubts(
        self, bitext: Bitext, sentence: int, pronoun: Token, own: _Known | None
    ) -> Iterator[Candidate | Fault]:
        is_it = pronoun.lower_ == "it"
        if is_it and not (self.topic and _is_of_a_person(bitext, sentence, pronoun, self.topic, own)):
            return
        if own:
            self.turn_to(own, pronoun)
        elif pronoun.i and pronoun.nbor(-1).is_quote and pronoun.nbor(-1).whitespace_ and not self.may_speak:
            self.topic = None
        known = self.topic if self.topic and sentence - self.topic.sentence <= _REACH else None
        # In *she denied that he had lied*, the subject may be anyone who was spoken of.
        if not _is_main(pronoun) and not own and not self.rivals.isdisjoint((None, stated_gender(pronoun))):
            known = None
        if (known is None and not is_it) or (known and known.gender != stated_gender(pronoun)):
            is_clear = known is not None and self.rivals <= {known.gender}
            yield _doubted(bitext[sentence], sentence, pronoun, known, is_clear=is_clear)


def _is_main(subject: Token) -> bool:
    return subject.head.dep_ in ("ROOT", "conj")


def _opens(mark: Token) -> bool:
    is_after_a_space = not mark.i or bool(mark.nbor(-1).whitespace_)
    return mark.text == "“" or (mark.text == '"' and is_after_a_space and not mark.whitespace_)


def _surnames(bitext: Bitext) -> dict[str, str]:
    """The gender of each surname whose bearers all have first names or titles of one gender."""
    genders: dict[str, set[str | None]] = defaultdict(set)
    for token in (one for pair in bitext for one in pair.target):
        if token.pos_ == "PROPN" and token.dep_ != "compound" and len(name_words(token)) > 1:
            genders[token.text].add(stated_gender(token) or named_gender(token))
    known = {name: found - {None} for name, found in genders.items()}
    return {name: str(*found) for name, found in known.items() if len(found) == 1}


def _is_of_a_person(bitext: Bitext, sentence: int, it: Token, topic: _Known, own: _Known | None) -> bool:
    """Whether an *it* does what only people do, or goes on with a person's deeds where no thing could."""
    if (
        topic.gender not in _PERSONAL
        or sentence - topic.sentence > _REACH
        or (own and own.gender != topic.gender)
    ):
        return False
    said = [it.head, *(one for one in it.head.children if one.dep_ == "acomp")]
    of_people = locale_words(it.lang_, "genders", "of_people")
    if any(one.lemma_ in of_people or one.lower_ in of_people for one in said):
        return True
    since = [*(one for pair in bitext[topic.sentence : sentence] for one in pair.target), *it.doc[: it.i]]
    return (
        it.head.tag_ == "VBD"
        and sentence - topic.sentence <= 1
        and any(one.dep_ == "dobj" for one in it.head.children)
        and it.head.lemma_ not in locale_words(it.lang_, "genders", "impersonal")
        and not any(
            one.pos_ == "NOUN" and one.dep_ in ("nsubj", "dobj") and one != topic.token for one in since
        )
    )


def _subjects(language: str) -> dict[str, str]:
    return dict(locale_table(language, "people")["subjects"])


def _gender(pair: Pair, token: Token, brief: Brief) -> str | None:
    """Of an English word for one person; None for any other, and where the source has *la víctima*."""
    language = brief.languages.source
    if token.lower_ in ("he", "she"):
        return stated_gender(token)
    if token.pos_ == "PROPN" and token.dep_ != "compound":
        member = member_named(brief.cast, token.text)
        return (
            (member and member.gender)
            or stated_gender(token)
            or named_gender(token)
            or first_name_gender(token.text)
        )
    if token.tag_ != "NN" or token.dep_ == "compound":
        return None
    if (stated := stated_gender(token)) or has_listed_forms(language):
        return stated
    for word in pair.sources_of(token) if token.dep_ in ("nsubj", "nsubjpass", "dobj", "appos") else ():
        gender, number = grammar_for(language).features(word)
        if word.pos_ == "NOUN" and number == "sg" and romance_rules(language).other_gender(word):
            return gender
    return None


def _verbs(pair: Pair, pronoun: Token) -> list[Token]:
    return sorted({one for word in said_of(pronoun) for one in pair.sources_of(word) if not one.is_punct})


def _is_supplied(pair: Pair, pronoun: Token, language: str) -> bool:
    """Whether the source has its verb, and no subject for that."""
    verbs = _verbs(pair, pronoun)
    stated = {*_subjects(language), *locale_words(language, "people", "other_subjects")}
    if not verbs or any(
        one.lower_ in stated or one.pos_ in ("NOUN", "PROPN") for one in pair.sources_of(pronoun)
    ):
        return False
    if not pair.source.has_annotation("DEP"):
        before = [one for one in clause_of(verbs[0], language) if one < verbs[0]]
        return not any(one.lower_ in stated or not (one.is_stop or pair.targets_of(one)) for one in before)
    finite = [one for one in verbs if one.pos_ in ("VERB", "AUX") and _is_singular(one)]
    clauses = (one.head if one.dep_.startswith(("aux", "cop")) else one for one in finite[:1])
    subjects = [
        word for clause in clauses for word in clause.children if word.dep_.startswith(("nsubj", "csubj"))
    ]
    # Parsers take the object of "no dijo nada" for its subject. The translation shows what it is.
    return bool(finite) and all(
        word > finite[0] and any(one.dep_ == "dobj" for one in pair.targets_of(word)) for word in subjects
    )


def _is_singular(verb: Token) -> bool:
    """Of a finite verb. Taggers cannot tell the first person of *estaba* from the third."""
    return {"Number=Sing", "VerbForm=Fin"} <= set(verb.morph) and "Person=2" not in verb.morph


def _shown(pair: Pair, sentence: int, pronoun: Token, language: str) -> _Known | None:
    verbs = _verbs(pair, pronoun)
    if has_listed_forms(language):
        nouns = (
            one for word in pair.target if word.pos_ in ("NOUN", "PROPN") for one in pair.sources_of(word)
        )
        found = gendered_among(verbs, language, nouns)
        return _Known(found.gender, sentence, found.words[0]) if found and found.gender != "n" else None
    words = (
        word for verb in verbs if _is_singular(verb) for word in romance_rules(language).predicates(verb)
    )
    shown = ((features_of(word.cells).gender, word.index) for word in words)
    return next((_Known(gender, sentence, pair.source[at]) for gender, at in shown if gender), None)


def _with_its_own(subject: Token) -> Iterator[Token]:
    """Its possessives and reflexives too, as far as another possible owner: *his father and his dog*."""
    yield subject
    gender = stated_gender(subject)
    for word in subject.head.subtree:
        if gender and word > subject and word.pos_ == "NOUN" and stated_gender(word) == gender:
            return
        is_owned = word.tag_ == "PRP$" or word.lower_.endswith("self")
        if is_owned and PRONOUNS.get(word.lower_) == subject.lower_:
            yield word


def _doubted(
    pair: Pair, sentence: int, pronoun: Token, known: _Known | None, *, is_clear: bool
) -> Candidate | Fault:
    if known is None or known.gender == "x":
        message = f"The source has no subject here and gives no gender; “{pronoun}” is a guess."
        return Fault("pronoun", "note", message, sentence, span_of(pronoun), rule="guessed-gender")
    others = _PERSONAL[known.gender] if pronoun.lower_ == "it" and known.gender else _OTHER
    words = {word.i: cased_like(others[word.lower_], word.text) for word in _with_its_own(pronoun)}
    changes = tuple(Change(sentence, edit) for edit in edits_for(pair.target, words))
    message = f"“{pronoun}” does not fit the subject that the source leaves out; see “{known.token}”."
    place, is_english = span_of(known.token), known.token.lang_ == pronoun.lang_
    evidence = (
        Evidence(
            known.sentence, None if is_english else place, place if is_english else None, known.token.text
        ),
    )
    signs = {"gender": is_clear, "near": known.sentence - sentence, "shown_here": known.sentence == sentence}
    span = span_of(pronoun)
    is_shown = not is_english and known.sentence == sentence
    is_evident = pair.is_short and is_clear and _is_main(pronoun) and sentence - known.sentence <= _NEAR
    return Candidate(
        "pronoun",
        "supplied-subject",
        message,
        sentence,
        span,
        None,
        evidence,
        changes,
        signs,
        reads_context=True,
        is_proposal="pronoun" not in (trait(pair.source.lang_, "fixed_kinds") or ()),
        # An engine's *he* or *it* is a habit; for a *she* it had a reason.
        spares_drafts=pronoun.lower_ == "she" or not (is_shown or is_evident),
    )
