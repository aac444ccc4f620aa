"""Projects the source's coreference onto the translation, and weighs each pronoun's gender."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import exp
from typing import NamedTuple, cast

from spacy.tokens import Token

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Change
from docweft.discourse.pronouns.anaphors import Anaphor, anaphor_of
from docweft.discourse.pronouns.listed import listed_anaphor, listed_noun
from docweft.discourse.pronouns.stand_ins import kinds_of, stand_in_anaphor, stand_ins
from docweft.discourse.reading import Reading, reading_of
from docweft.language.coreference import Coreference, Mention
from docweft.language.coreference.constructions import EMPTY, constructions
from docweft.language.coreference.lexicon import stated_gender
from docweft.language.embedding import cosines
from docweft.language.inflection import Gender, InflectingGrammar, Number, grammar_for
from docweft.language.inflection.cells import NUMBERS, features_of, narrowed
from docweft.language.locales import has_listed_forms, locale_table, locale_words, trait
from docweft.language.pairs import Pair

_PLAUSIBLE = 0.02
_LEAST_LIKENESS = 0.35
_FADING = 30
"""In tokens: how fast a noun is forgotten."""
_OF_NO_NOUN = EMPTY | {"object of thought", "subject of an event", "judgement"}


@dataclass(frozen=True)
class Antecedent:
    mention: Mention
    token: Token
    """Its translation."""
    gender: Gender
    chance: float
    is_person: bool
    is_shown: bool
    """Whether the noun's entry or its own words give the gender, and not the tagger's guess."""


@dataclass(frozen=True)
class Link:
    """A translated pronoun, with the translations of the nouns that it may stand for."""

    mention: Mention
    referential: float
    """The chance that it stands for a noun at all."""
    anaphor: Anaphor
    antecedents: list[Antecedent]
    """Those whose gender is known, the likeliest first."""
    gap: int = 0
    """How many sentences back the thing was last spoken of, by a noun or a pronoun."""
    fitting_noun: float | None = None
    """How near before it the translation has any noun that it fits, from 0 to 1. None without a tagger."""

    def chances(self) -> dict[Gender, float]:
        """Of its standing for a noun of each gender."""
        found: dict[Gender, float] = defaultdict(float)
        for antecedent in self.antecedents:
            found[antecedent.gender] += antecedent.chance * self.referential
        return found

    @property
    def support(self) -> float:
        """The chance that the pronoun is right as it is. What is unknown counts half in its favour."""
        chances, referential = self.chances(), self.referential
        agreeing = sum(chance for gender, chance in chances.items() if gender in self.anaphor.genders)
        return (
            agreeing + (referential - sum(chances.values())) / 2 + self.anaphor.is_neutral * (1 - referential)
        )

    @property
    def rival(self) -> Antecedent | None:
        """The likeliest antecedent of the likeliest gender that the pronoun does not have."""
        others = {
            gender: chance for gender, chance in self.chances().items() if gender not in self.anaphor.genders
        }
        gender = max(others, key=others.__getitem__, default=None)
        return next((one for one in self.antecedents if one.gender == gender), None)

    @property
    def rival_chance(self) -> float:
        return self.chances()[self.rival.gender] if self.rival else 0.0

    @property
    def is_idle(self) -> bool:
        """Whether it has the neutral form, in a construction that needs no noun."""
        return self.anaphor.is_neutral and not _OF_NO_NOUN.isdisjoint(constructions(self.mention.token))

    def excuses(self) -> dict[str, float]:
        """The readings under which it is right as it stands."""
        agreeing = (one.chance for one in self.antecedents if one.gender in self.anaphor.genders)
        return {
            "needs_no_noun": self.is_idle,
            "of_people": self._is_of_people(),
            "spoken_subject": self._is_spoken_subject(),
            "agreeing_noun": max(agreeing, default=0.0) ** 0.5,
        }

    def _is_of_people(self) -> bool:
        """*Ils* may follow *les personnes*, and *elles* *les agents*: people's own gender wins."""
        rival = self.rival
        return bool(
            rival
            and rival.is_person
            and self.anaphor.number == "pl"
            and not stated_gender(rival.mention.token)
        )

    def _is_spoken_subject(self) -> bool:
        """Spanish says *él* or *ellos* before a verb only of people."""
        is_subject = self.mention.token.dep_.startswith("nsubj")
        is_thing = self.rival is not None and not self.rival.is_person
        return is_subject and is_thing and self.anaphor.is_said_of_people

    def changes(self, gender: Gender) -> tuple[tuple[Change, ...], bool]:
        edits, sure = self.anaphor.regendered(gender)
        return tuple(Change(self.mention.sentence, edit) for edit in edits), sure


class _Noun(NamedTuple):
    token: Token
    gender: Gender | None
    number: Number | None
    is_shown: bool


class Linker:
    """Remembers what it found in each sentence, since most are the same from one revision to the next."""

    def __init__(self, brief: Brief) -> None:
        self._brief, self._language = brief, brief.languages.target
        self._is_listed = has_listed_forms(self._language)
        self._reading: Reading | None = None
        self._bitext: Bitext = ()
        self._pronouns: dict[int, list[Mention]] = {}
        self._stand_ins: dict[int, list[tuple[Mention, dict[Mention, float]]]] = {}
        """Both by sentence."""
        self._anaphors: dict[tuple[Pair, int], Anaphor | None] = {}
        self._nouns: dict[tuple[Pair, int], _Noun | None] = {}

    def links(self, bitext: Bitext, sentences: range) -> Iterator[Link]:
        reading = self._read(bitext)
        for mention in (one for sentence in sentences for one in self._pronouns.get(sentence, ())):
            resolution = reading.coreference.pronouns[mention]
            anaphor = self._anaphor(bitext[mention.sentence], mention.token)
            if anaphor is None:
                continue
            antecedents = self._antecedents(bitext, resolution.nouns, anaphor.number)
            last = max(resolution.antecedents, key=resolution.antecedents.__getitem__, default=mention)
            gap = mention.position - last.position
            fitting = None if self._is_listed else self._fitting_noun(bitext, mention.sentence, anaphor)
            yield Link(
                mention, _referential(mention, reading.coreference), anaphor, antecedents, gap, fitting
            )
        for mention, nouns in (one for sentence in sentences for one in self._stand_ins.get(sentence, ())):
            if found := stand_in_anaphor(bitext[mention.sentence], mention.token, self._language):
                yield Link(mention, 1.0, found, self._antecedents(bitext, nouns, None))

    def _read(self, bitext: Bitext) -> Reading:
        """A bitext keeps its sources. This is asked for each noun that may be replaced."""
        if self._reading and bitext is self._bitext:
            return self._reading
        self._bitext, reading = bitext, reading_of(bitext, self._brief)
        if reading is not self._reading:
            self._reading, self._anaphors, self._nouns = reading, {}, {}
            self._pronouns, self._stand_ins = {}, {}
            for mention in reading.coreference.pronouns:
                self._pronouns.setdefault(mention.sentence, []).append(mention)
            for mention, nouns in _stand_ins(bitext, reading.coreference):
                self._stand_ins.setdefault(mention.sentence, []).append((mention, nouns))
        return reading

    def _antecedents(
        self, bitext: Bitext, nouns: dict[Mention, float], number: Number | None
    ) -> list[Antecedent]:
        antecedents = []
        for noun, chance in sorted(nouns.items(), key=lambda item: -item[1]):
            found = self._noun(bitext[noun.sentence], noun) if chance > _PLAUSIBLE / 2 else None
            is_group = number == "pl" and noun.is_coordinated
            if found and found.gender and number in (None, found.number) and not is_group:
                is_person = self._reading is not None and self._reading.coreference.personhood[noun] > 0.5
                antecedents.append(
                    Antecedent(noun, found.token, found.gender, chance, is_person, found.is_shown)
                )
        return antecedents

    def _fitting_noun(self, bitext: Bitext, sentence: int, anaphor: Anaphor) -> float:
        """The translation may have a noun that the source lacks, or that coreference passed over."""
        earlier = (bitext[at].target for at in range(sentence, -1, -1))
        words = (
            word
            for back, doc in enumerate(earlier)
            for word in reversed(doc)
            if back or word.idx < anaphor.token.idx
        )
        for distance, word in enumerate(islice(words, 3 * _FADING)):
            if word.pos_ == "NOUN":
                noun = _described(word, self._language)
                if noun.number in (None, anaphor.number) and (noun.gender or "") in anaphor.genders:
                    return exp(-distance / _FADING)
        return 0.0

    def _anaphor(self, pair: Pair, pronoun: Token) -> Anaphor | None:
        if (pair, pronoun.i) not in self._anaphors:
            found = (listed_anaphor if self._is_listed else anaphor_of)(pair, pronoun, self._language)
            # *Es ist ein Haus* and *es una casa* are right whatever was spoken of.
            agrees = locale_table(self._language, "pronouns").get("agrees_before_nouns")
            is_free = found and not agrees and "nominal predicate" in constructions(pronoun)
            self._anaphors[pair, pronoun.i] = None if is_free else found
        return self._anaphors[pair, pronoun.i]

    def _noun(self, pair: Pair, noun: Mention) -> _Noun | None:
        key = pair, noun.token.i
        if key not in self._nouns and self._is_listed:
            found = listed_noun(pair, noun.token, self._language)
            self._nouns[key] = found and _Noun(*found, is_shown=True)
        elif key not in self._nouns:
            token = translation_of(pair, noun.token, self._language)
            self._nouns[key] = None if token is None else _described(token, self._language)
        return self._nouns[key]


def _stand_ins(bitext: Bitext, coreference: Coreference) -> Iterator[tuple[Mention, dict[Mention, float]]]:
    by_sentence = defaultdict(list)
    for mention in coreference.mentions:
        by_sentence[mention.sentence].append(mention)
    for sentence, pair in enumerate(bitext):
        near = by_sentence[sentence - 1] + by_sentence[sentence]
        for token in stand_ins(pair.source) if near else ():
            mention = replace(near[-1], sentence=sentence, token=token, pronoun=None)
            mention.position += not by_sentence[sentence]
            yield mention, kinds_of(mention, near)


def _described(noun: Token, language: str) -> _Noun:
    phrase = cast(InflectingGrammar, grammar_for(language)).rules.phrase_of(noun)
    gender, number = features_of(phrase.likeliest())
    shown = features_of(narrowed(phrase.agreed(), NUMBERS[number or "sg"]))
    is_shown = phrase.firm and shown.gender is not None
    # The tagger's guess is not enough to make "les journalistes" feminine.
    return _Noun(noun, None if (gender, number, is_shown) == ("f", "pl", False) else gender, number, is_shown)


def _referential(pronoun: Mention, coreference: Coreference) -> float:
    """The model learnt from much talk. In writing, an *it* after a thing is less often vague."""
    resolution = coreference.pronouns[pronoun]
    chance = resolution.kinds["referential"]
    if resolution.is_given or not _OF_NO_NOUN.isdisjoint(constructions(pronoun.token)):
        return chance
    concreteness = sum(share * coreference.concreteness[noun] for noun, share in resolution.nouns.items())
    return chance + (1 - chance) * concreteness / 2


def translation_of(pair: Pair, noun: Token, language: str) -> Token | None:
    """The noun that heads the translation of an English noun phrase."""
    grammar, compounds = grammar_for(language), trait(language, "compounds")
    modifiers = [word for word in noun.lefts if word.dep_ in ("compound", "amod")]
    own, theirs = pair.targets_of(noun), [target for word in modifiers for target in pair.targets_of(word)]
    nouns = [
        token
        for token in (*own, *theirs)
        if (token.pos_ == "NOUN" or (token in own and _is_mistagged_noun(token)))
        and (grammar.is_word(token.text) or (compounds and token.pos_ == "NOUN"))
        and (noun.pos_ == "NOUN" or (token.pos_ == "NOUN" and token.text != noun.text))
    ]
    if not nouns or (not own and not compounds):
        return None if own else _nearest_free_noun(pair, noun)
    # In *salle de réunion* the first noun is the head, whichever of them was aligned with *room*.
    if compounds:
        return nouns[0]
    return _head_of_compound(pair, min(nouns), language) if nouns[0] in own else None


def _head_of_compound(pair: Pair, noun: Token, language: str) -> Token:
    """*Sunset* may be linked to the *sol* of *puesta de sol* alone."""
    if noun.i < 2 or noun.nbor(-1).lower_ not in locale_words(language, "pronouns", "joints"):
        return noun
    head = noun.nbor(-2)
    is_free = not any(word.pos_ in ("NOUN", "PROPN") for word in pair.sources_of(head))
    return head if head.pos_ == "NOUN" and is_free else noun


def _is_mistagged_noun(token: Token) -> bool:
    is_in_a_phrase = token.i > 0 and token.nbor(-1).pos_ in ("DET", "ADP")
    return is_in_a_phrase or (token.pos_ == "PROPN" and token.is_lower)


def _nearest_free_noun(pair: Pair, noun: Token) -> Token | None:
    """A loose translation, such as *truc* for *story*, is often left without a link."""
    free = [
        token.i
        for token in pair.target
        if token.pos_ == "NOUN" and not any(one.pos_ in ("NOUN", "PROPN") for one in pair.sources_of(token))
    ]
    if not free or noun.pos_ != "NOUN" or pair.source_vectors is None or pair.target_vectors is None:
        return None
    [likeness] = cosines(pair.source_vectors[noun.i : noun.i + 1], pair.target_vectors[free])
    if likeness.max() > _LEAST_LIKENESS:
        return pair.target[free[likeness.argmax()]]
    # The encoder knows some nouns badly, but their articles are linked, and so is all else.
    articles = (one for word in noun.lefts if word.dep_ == "det" for one in pair.targets_of(word))
    is_only = len(free) == 1 and not pair.sources_of(pair.target[free[0]])
    return pair.target[free[0]] if is_only and any(one.i + 1 == free[0] for one in articles) else None
