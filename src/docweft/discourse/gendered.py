"""The words that show a subject's gender, in a language whose forms are listed in `forms.toml`."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Token

from docweft.language.inflection.forms import Forms, forms_of
from docweft.language.inflection.rewriting import Rewrite, cased_like, plain
from docweft.language.locales import locale_words
from docweft.language.pairs import Pair, said_of

_COPULA_REACH = 3
_NOUNS = ("NOUN", "PROPN")


class Gendered(NamedTuple):
    words: list[Token]
    gender: str
    forms: Forms
    is_whole: bool
    """False where one more word seems to agree, which the word list lacks."""

    def rewritten(self, gender: str) -> Rewrite | None:
        """None unless every word has such a form."""
        found = [(word, self.forms.in_gender(plain(word.lower_), gender)) for word in self.words]
        words = {word.i: cased_like(form, word.text) for word, form in found if form}
        return words if self.is_whole and len(words) == len(found) else None


def clause_of(token: Token, language: str) -> list[Token]:
    """Its neighbours, as far as a punctuation mark or a conjunction."""
    joiners = forms_of(language).table["joiners"].split()
    ends = [one.i for one in token.doc if (one.is_punct and one.text != "-") or one.lower_ in joiners]
    start = max((at + 1 for at in ends if at < token.i), default=0)
    return list(token.doc[start : min((at for at in ends if at > token.i), default=len(token.doc))])


def gendered_among(linked: Iterable[Token], language: str, nouns: Iterable[Token]) -> Gendered | None:
    """`linked` render what is said of one subject. None if one of `nouns` may be the subject here."""
    forms, nouns, linked = forms_of(language), set(nouns), list(linked)
    found = {word: gender for word in linked if word not in nouns and (gender := _shown(word, forms))}
    # An auxiliary is often left without a link.
    for word in list(found):
        for other in word.doc[max(word.i - 2, 0) : word.i + 2]:
            is_joined = _is_copula(other, forms) or (other > word and _is_copula(word, forms))
            if is_joined and other not in nouns and _shown(other, forms) == found[word]:
                found[other] = found[word]
    if len(set(found.values())) != 1:
        return None
    words, [gender] = sorted(found), set(found.values())
    others = locale_words(language, "people", "other_subjects")
    for one in (one for word in words for one in clause_of(word, language) if one not in words):
        if one.lower_ in others or (one in nouns and _may_be_the_subject(one, words[0], gender, forms)):
            return None
    rest = (word for word in linked if word not in words and _follows_a_copula(word, forms))
    return Gendered(words, gender, forms, not any(_genders(word, forms) == {gender} for word in rest))


def gendered_words(pair: Pair, subject: Token, language: str) -> Gendered | None:
    """In the translation, for a subject of the English source."""
    linked = (one for word in said_of(subject) if word != subject for one in pair.targets_of(word))
    own = pair.source[subject.left_edge.i : subject.i + 1]
    others = (
        word
        for word in pair.source
        if word.pos_ in _NOUNS and word.dep_ != "npadvmod" and word.head != subject and word not in own
    )
    # The object of a preposition seldom becomes the subject, and then it does not follow ours and its verb.
    start = min((one.i for word in (subject, subject.head) for one in pair.targets_of(word)), default=0)
    is_in_order = (
        all(map(pair.targets_of, (subject, subject.head))) and pair.targets_of(subject)[0].i == start
    )
    end = pair.targets_of(subject.head)[-1].i if is_in_order else len(pair.target)
    nouns = (
        one
        for word in others
        for one in pair.targets_of(word)
        if one.i <= end or not any(above.dep_ == "prep" for above in word.ancestors)
    )
    return gendered_among(linked, language, nouns)


def _shown(word: Token, forms: Forms) -> str | None:
    """Of a singular predicate. With no copula, an adjective is a noun's. *Ha mangiato* shows nothing."""
    key = plain(word.lower_)
    if not (one := forms.inflection(key)) or one.role == "determiner" or word.pos_ in (*_NOUNS, "ADV"):
        return None
    if one.role == "verb" and sum("sg" in numbers for numbers in one.forms.values()) < 2:
        return None  # *jsou* only looks like a feminine
    is_short = forms.has_cases and not forms.is_surely_adjective(key)
    if not is_short and not _follows_a_copula(word, forms):
        return None
    genders = _genders(word, forms)
    is_inflected = len(genders) == 1 and any(
        forms.in_gender(key, other) for other in forms.all_genders - genders
    )
    return genders.pop() if is_inflected else None


def _genders(word: Token, forms: Forms) -> set[str]:
    """In the nominative or, as in *был уверенным*, in whatever case it has."""
    readings = {one for one in forms.readings(plain(word.lower_)) if one[1].number == "sg"}
    return {gender for gender, cell in readings if not cell.case} or {gender for gender, _ in readings} - {
        "n"
    }


def _follows_a_copula(word: Token, forms: Forms) -> bool:
    return any(_is_copula(one, forms) for one in word.doc[max(word.i - _COPULA_REACH, 0) : word.i])


def _is_copula(word: Token, forms: Forms) -> bool:
    return forms.lemma(word.lower_) in forms.table["copulas"].split()


def _may_be_the_subject(noun: Token, predicate: Token, gender: str, forms: Forms) -> bool:
    if not forms.has_cases:
        return noun < predicate
    readings = forms.noun_readings(noun.lower_)
    return not noun.is_lower or any(one == gender and not cell.case for one, cell in readings)
