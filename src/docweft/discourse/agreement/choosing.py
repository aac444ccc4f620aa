"""Agreement with no rule of the language: the judge names the words that have a better form."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Token

from docweft.discourse.agreement.source import has_source, owners_of
from docweft.discourse.phenomenon import Candidate, Change
from docweft.language.inflection.forms import Forms, Inflection, Reading
from docweft.language.inflection.rewriting import cased_like, is_glued
from docweft.language.inflection.words import edit_to, words_of
from docweft.language.judge.choices import Blank, form_scores, rivals_leads
from docweft.language.pairs import Pair

RULE = "chosen-form"

# These only spare the judge the words that could never count; the decision is made on the signs.
_LEAST_LEAD, _LEAST_GAIN, _CLOSE = 2.0, 2.0, 2.5
_LEAST_IN_A_CLASH = 0.5
_MOST_FORMS = 2
_NEAR = 2
"""In words. Of two suspects so close, one is probably accused because of the other."""
_NOUNS = ("NOUN", "PROPN")
_NUMBERS = {"Sing": "sg", "Plur": "pl"}


class _Suspect(NamedTuple):
    at: int
    inflection: Inflection
    lead: float
    gains: dict[str, float]
    """Of its better forms, the best first."""

    @property
    def gain(self) -> float:
        return max(self.gains.values())


class _Sentence:
    def __init__(self, pair: Pair, forms: Forms, roles: Container[str]) -> None:
        self.pair, self.forms, self.text = pair, forms, pair.target.text
        self.words = words_of(self.text, forms)
        self.texts = [word.text for word in self.words]
        found = ((at, self._inflection(at)) for at in range(len(self.words)))
        self.inflections = {at: one for at, one in found if one and one.role in roles}
        rivals = {at: list(self._rivals(at)) for at in self.inflections}
        self.rivals = {at: some for at, some in rivals.items() if some}

    def token(self, at: int) -> Token:
        words = self.pair.target.char_span(*self.words[at].span, alignment_mode="expand")
        assert words is not None
        return words[0]

    def sources(self, at: int) -> list[Token]:
        is_there = 0 <= at < len(self.words) and has_source(self.pair)
        return self.pair.sources_of(self.token(at)) if is_there else []

    def has_own_capital(self, at: int) -> bool:
        return at > 0 and not self.texts[at].islower() and self.texts[at - 1][0].isalnum()

    def _inflection(self, at: int) -> Inflection | None:
        word = self.words[at]
        following = "".join(self.texts[at + 1 : at + 2])
        is_name = self.has_own_capital(at) and not (following.islower() and self.token(at).pos_ != "PROPN")
        if (
            is_name
            or not word.text[0].isalpha()
            or (word.text.isupper() and len(word.key.rstrip("'")) > 1)
            or is_glued(self.text, *word.span)
            or any(map(word.span.overlaps, self.pair.target_atoms))
        ):
            return None
        if not self.forms.is_listed(word.key) and self._is_noun(at) and not self._may_describe(at):
            return None
        return self.forms.inflection(word.key)

    def _may_describe(self, at: int) -> bool:
        """A tagger makes a noun of an adjective that does not agree with the noun before it."""
        is_second = at > 0 and self.forms.table.get("modifiers_follow") and self.token(at - 1).pos_ == "NOUN"
        return bool(is_second) and not self.sources(at) and self.forms.is_word(self.words[at].key)

    def nouns_beside(self, at: int) -> list[set[Reading]]:
        """The readings of each word that could be this one's noun, with only adjectives between."""
        role, found = self.inflections[at].role, []
        steps = (1, -1) if role == "adjective" and self.forms.table.get("modifiers_follow") else (1,)
        for step in steps if role != "verb" else ():
            for other in range(at + step, at + step * (_NEAR + 2), step):
                if not 0 <= other < len(self.words) or not self.texts[other].isalpha():
                    break
                key, token = self.words[other].key, self.token(other)
                is_adjective = token.pos_ == "ADJ" or (not token.pos and self.forms.is_surely_adjective(key))
                is_closed = self.forms.is_listed(key) or key in self.forms.function_words
                if is_adjective or (step == 1 and self.forms.is_listed(key) and role == "determiner"):
                    continue
                if is_closed or token.pos_ not in ("NOUN", "") or not self.forms.is_word(key):
                    break
                found.append(self.forms.noun_readings(key))
                if token.pos or not self.forms.inflection(key):
                    break
        return list(filter(None, found))

    def fits(self, at: int, form: str) -> bool | None:
        """By the word list; None where no noun is beside it."""
        nouns = self.nouns_beside(at)
        return any(self.forms.readings(form) & noun for noun in nouns) if nouns else None

    def clashes(self, at: int) -> bool:
        return self.fits(at, self.words[at].key) is False

    def _is_noun(self, at: int) -> bool:
        """A noun is taken to be right. A fault misleads the tagger, so the source's word counts first."""
        sources = self.sources(at)
        is_head = any(one.pos_ in _NOUNS and one.dep_ != "compound" for one in sources)
        tag = self.token(at).pos_
        return (is_head and tag in (*_NOUNS, "")) or (not sources and tag in (*_NOUNS, "ADP", "ADV"))

    def _rivals(self, at: int) -> Iterator[str]:
        word, following = self.words[at], "".join(self.texts[at + 1 : at + 2])
        for form in self.inflections[at].forms:
            if form != word.key and self.forms.may_precede(form, following):
                yield cased_like(form, word.text)


def chosen_forms(pairs: Sequence[Pair], forms: Forms, roles: Container[str]) -> list[list[Candidate]]:
    """Each sentence's candidates, as those of sentence 0."""
    sentences = [_Sentence(pair, forms, roles) for pair in pairs]
    leads = rivals_leads([(one.texts, one.rivals) for one in sentences], forms.language)
    doubted = [
        (one, at, lead)
        for one, own in zip(sentences, leads, strict=True)
        for at, lead in sorted(own.items())
        if _stands_out(at, own) or _sounds_wrong(one, at) or (lead >= _LEAST_IN_A_CLASH and one.clashes(at))
    ]
    blanks = [Blank(one.texts, at, [one.texts[at], *one.rivals[at]]) for one, at, _ in doubted]
    suspects: dict[_Sentence, list[_Suspect]] = {one: [] for one in sentences}
    for (one, at, lead), (kept, *scores) in zip(doubted, form_scores(blanks, forms.language), strict=True):
        ranked = sorted(zip(scores, one.rivals[at], strict=True), reverse=True)
        mending = [(score, form) for score, form in ranked if one.clashes(at) and one.fits(at, form.lower())]
        ranked = (mending or ranked)[:_MOST_FORMS]
        least = max(kept + (_LEAST_IN_A_CLASH if mending else _LEAST_GAIN), ranked[0][0] - _CLOSE)
        if _sounds_wrong(one, at):
            least = min(least, ranked[0][0])
        if gains := {form.lower(): score - kept for score, form in ranked if score >= least}:
            suspects[one].append(_Suspect(at, one.inflections[at], lead, gains))
    return [list(_candidates(one, suspects[one])) for one in sentences]


def _stands_out(at: int, leads: dict[int, float]) -> bool:
    nearby = (leads.get(other, 0) - _CLOSE for other in range(at - _NEAR, at + _NEAR + 1))
    return leads[at] >= max(_LEAST_LEAD, *nearby)


def _sounds_wrong(sentence: _Sentence, at: int) -> bool:
    following = "".join(sentence.texts[at + 1 : at + 2])
    return following.isalpha() and not sentence.forms.may_precede(sentence.words[at].key, following)


def _candidates(sentence: _Sentence, suspects: list[_Suspect]) -> Iterator[Candidate]:
    for suspect in suspects:
        near = [one for one in suspects if abs(one.at - suspect.at) <= _NEAR]
        anchor, word = sentence.words[max(near, key=lambda one: one.gain).at], sentence.words[suspect.at]
        for form, gain in suspect.gains.items():
            edit = edit_to(form, word, sentence.text)
            signs = {
                "agreement": 1.0,
                f"is_{suspect.inflection.role}": 1.0,
                "preferred": min(gain, 12) / 4,
                "preferred_at_once": min(max(suspect.lead, 0), 9) / 3,
                "best_nearby": max(gain - max(one.gain for one in near), -6) / 3,
                "listed": sentence.forms.is_listed(word.key),
                "sounds_wrong": _sounds_wrong(sentence, suspect.at),
                "mends_a_clash": sentence.clashes(suspect.at) and bool(sentence.fits(suspect.at, form)),
                "makes_no_clash": -(sentence.fits(suspect.at, form) is False),
                "has_a_noun": bool(sentence.nouns_beside(suspect.at)),
                "tagged_no_noun": -(sentence.token(suspect.at).pos_ in _NOUNS),
            }
            yield Candidate(
                "agreement",
                RULE,
                f"“{word.text}” does not fit the words around it; “{edit.replacement.strip()}” would",
                0,
                word.span,
                changes=(Change(0, edit),),
                signs=signs | _setting_signs(sentence, suspect.at) | _source_signs(sentence, suspect, form),
                anchor=anchor.span,
            )


def _setting_signs(sentence: _Sentence, at: int) -> dict[str, float]:
    """The judge guesses at the gender of a name, a loan or a placeholder, and is sure of its guess."""
    before, after = sentence.words[max(at - 1, 0) : at], sentence.words[at + 1 : at + 2]
    around = sentence.words[max(at - 2, 0) : at + 3]
    atoms = sentence.pair.target_atoms
    return {
        "no_name_itself": -sentence.has_own_capital(at),
        "no_name_follows": -any(not one.text.islower() and one.text[0].isalnum() for one in after),
        "no_mark_follows": -(
            not any(one.text[0].isalnum() for one in after) and not sentence.nouns_beside(at)
        ),
        "known_neighbours": -any(
            one.text.isalpha() and not sentence.forms.is_word(one.text) for one in (*before, *after)
        ),
        "no_code_nearby": -any(
            one.text in "%{}<>$_\"«»“”„'" or any(map(one.span.overlaps, atoms)) for one in around
        ),
        "no_number_nearby": -any(one.text[0].isdigit() for one in around),
        "uncoordinated": -any(one.key in sentence.forms.table["joiners"].split() for one in around),
        "in_a_sentence": -(sentence.text.rstrip('"»”) ')[-1:] not in tuple(".!?:")),
    }


def _source_signs(sentence: _Sentence, suspect: _Suspect, form: str) -> dict[str, float]:
    """The judge prefers what is usual, so it needs telling who is meant, and how many."""
    if not has_source(sentence.pair):
        return {}
    at, (role, forms), source = suspect.at, suspect.inflection, sentence.pair.source.text
    words = sentence.sources(at)
    owners = [
        owner for one in words for owner in ([one.head] if one.dep_ in ("det", "poss") else owners_of(one))
    ]
    if not owners and role == "determiner":
        owners = [one for step in (1, 2) for one in sentence.sources(at + step) if one.pos_ in _NOUNS][:1]
    numbers = {_NUMBERS[name] for one in owners for name in one.morph.get("Number", []) if name in _NUMBERS}
    old, new = forms[sentence.words[at].key], forms[form]
    keeps_number = bool(old & new)
    pairs = (sentence.words[max(at - 1, 0) : at + 1], sentence.words[at : at + 2])
    return {
        "source_number": bool(numbers & new) and not numbers & old,
        "not_against_source": -bool(numbers & old and not numbers & new),
        "persons_sex_stays": -(
            keeps_number
            and role != "determiner"
            and (any(one.pos_ in ("PRON", "PROPN") for one in owners) or (role == "verb" and not owners))
        ),
        "renders_no_noun": -any(one.pos_ in _NOUNS for one in words),
        "renders_no_other_word": -any(
            one.pos_ in ("ADP", "ADV", "PART", "SCONJ") or one.tag_ == "PRP" for one in words
        ),
        "has_owner": bool(owners),
        "translated": -any(
            len(two) == 2 and sentence.text[two[0].span.start : two[1].span.end] in source for two in pairs
        ),
    }
