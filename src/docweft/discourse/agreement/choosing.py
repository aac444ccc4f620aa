"""Agreement with no rule of the language: the judge names the words that have a better form."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Token

from docweft.discourse.agreement.inflecting import NOUNS, ParsedSentence, Sentence
from docweft.discourse.agreement.owners import owners_of
from docweft.discourse.agreement.source import has_source
from docweft.discourse.phenomenon import Candidate, Change
from docweft.language.inflection.forms import Forms, Inflection
from docweft.language.inflection.phrases import Rules
from docweft.language.inflection.words import edit_to
from docweft.language.judge.choices import Blank, form_scores, rivals_leads
from docweft.language.pairs import Pair, has_child

RULE = "chosen-form"

# These only spare the judge the words that could never count; the decision is made on the signs.
_LEAST_LEAD, _LEAST_GAIN, _CLOSE = 2.0, 2.0, 2.5
_LEAST_IN_A_CLASH = 0.5
_MOST_FORMS = 2
_NEAR = 2
"""In words. Of two suspects so close, one is probably accused because of the other."""
_PERSONS = ("i", "you", "we", "he", "she")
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


def chosen_forms(
    pairs: Sequence[Pair], forms: Forms, roles: Container[str], rules: Rules | None = None
) -> list[list[Candidate]]:
    """Each sentence's candidates, as those of sentence 0."""
    sentences = [
        ParsedSentence(pair, forms, roles, rules) if rules else Sentence(pair, forms, roles) for pair in pairs
    ]
    if rules:
        leads = [dict.fromkeys(one.rivals, _LEAST_LEAD) for one in sentences]
    else:
        leads = rivals_leads([(one.texts, one.rivals) for one in sentences], forms.language)
    doubted = [
        (one, at, lead)
        for one, own in zip(sentences, leads, strict=True)
        for at, lead in sorted(own.items())
        if _stands_out(at, own) or one.sounds_wrong(at) or (lead >= _LEAST_IN_A_CLASH and one.clashes(at))
    ]
    blanks = [Blank(one.texts, at, [one.texts[at], *one.rivals[at]]) for one, at, _ in doubted]
    suspects: dict[Sentence, list[_Suspect]] = {one: [] for one in sentences}
    for (one, at, lead), (kept, *scores) in zip(doubted, form_scores(blanks, forms.language), strict=True):
        ranked = sorted(zip(scores, one.rivals[at], strict=True), reverse=True)
        mending = [(score, form) for score, form in ranked if one.clashes(at) and one.fits(at, form.lower())]
        ranked = (mending or ranked)[:_MOST_FORMS]
        least = max(kept + (_LEAST_IN_A_CLASH if mending else _LEAST_GAIN), ranked[0][0] - _CLOSE)
        if one.sounds_wrong(at):
            least = min(least, ranked[0][0])
        if gains := {form.lower(): score - kept for score, form in ranked if score >= least}:
            suspects[one].append(_Suspect(at, one.inflections[at], lead, gains))
    return [list(_candidates(one, suspects[one])) for one in sentences]


def _stands_out(at: int, leads: dict[int, float]) -> bool:
    nearby = (leads.get(other, 0) - _CLOSE for other in range(at - _NEAR, at + _NEAR + 1))
    return leads[at] >= max(_LEAST_LEAD, *nearby)


def _candidates(sentence: Sentence, suspects: list[_Suspect]) -> Iterator[Candidate]:
    for suspect in suspects:
        near = [one for one in suspects if abs(one.at - suspect.at) <= _NEAR]
        anchor, word = sentence.words[max(near, key=lambda one: one.gain).at], sentence.words[suspect.at]
        for form, gain in suspect.gains.items():
            if _is_beyond_the_judge(sentence, suspect, form):
                continue
            edit = edit_to(form, word, sentence.text)
            signs = {
                "agreement": 1.0,
                f"is_{suspect.inflection.role}": 1.0,
                "preferred": min(gain, 12) / 4,
                "preferred_at_once": min(max(suspect.lead, 0), 9) / 3,
                "best_nearby": max(gain - max(one.gain for one in near), -6) / 3,
                "listed": suspect.inflection.role == "determiner" or sentence.forms.is_listed(word.key),
                "sounds_wrong": 3 * sentence.sounds_wrong(suspect.at),
                "mends_a_clash": sentence.clashes(suspect.at) and bool(sentence.fits(suspect.at, form)),
                "makes_no_clash": -(sentence.fits(suspect.at, form) is False),
                "has_a_noun": sentence.has_a_noun(suspect.at),
                "tagged_no_noun": -(sentence.token(suspect.at).pos_ in NOUNS),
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


def _is_beyond_the_judge(sentence: Sentence, suspect: _Suspect, form: str) -> bool:
    """It cannot know whether *I* am a woman, or how many a verb with no subject is about."""
    at, (role, forms), word = suspect.at, suspect.inflection, sentence.words[suspect.at].key
    owners = _owners(sentence, suspect)
    if role == "determiner" and any(one.pos_ in ("VERB", "AUX") for one in sentence.sources(at + 1)):
        return not any(one.pos_ in NOUNS or one.dep_ == "amod" for one in sentence.sources(at + 1))
    if word.endswith("'") and form == word[:-1]:
        return not sentence.clashes(at)  # it hardly sees an apostrophe
    if forms[form] & forms[word]:
        is_of_someone = any(
            one.lower_ in _PERSONS or (one.pos_ == "PROPN" and not has_child(one, "det")) for one in owners
        )
        return role != "determiner" and is_of_someone
    if role == "verb":
        return has_source(sentence.pair) and not _numbers(owners) & forms[form]
    # One plural serves two nouns.
    return (
        (role == "adjective" or sentence.forms.has_cases)
        and "pl" in forms[word]
        and any(one.conjuncts for one in owners)
    )


def _owners(sentence: Sentence, suspect: _Suspect) -> list[Token]:
    """The source's nouns that the word belongs to."""
    words = sentence.sources(suspect.at)
    owners = [
        owner for one in words for owner in ([one.head] if one.dep_ in ("det", "poss") else owners_of(one))
    ]
    if not owners and suspect.inflection.role == "determiner":
        return [one for step in (1, 2) for one in sentence.sources(suspect.at + step) if one.pos_ in NOUNS][
            :1
        ]
    if not owners and suspect.inflection.role == "verb":
        before = (one for step in (1, 2, 3, 4) for one in sentence.sources(suspect.at - step))
        return [one for one in before if one.dep_.startswith("nsubj")][:1]
    return owners


def _numbers(owners: list[Token]) -> set[str]:
    """Of source nouns. Two that are joined are a plural."""
    return {
        "pl" if one.conjuncts else _NUMBERS[name]
        for one in owners
        for name in one.morph.get("Number", [])
        if name in _NUMBERS
    }


def _setting_signs(sentence: Sentence, at: int) -> dict[str, float]:
    """The judge guesses at the gender of a name, a loan or a placeholder, and is sure of its guess."""
    before, after = sentence.words[max(at - 1, 0) : at], sentence.words[at + 1 : at + 2]
    around = sentence.words[max(at - 2, 0) : at + 3]
    atoms = sentence.pair.target_atoms
    return {
        "no_name_itself": -sentence.has_own_capital(at),
        "no_name_follows": -bool(after and sentence.is_name(at + 1)),
        "no_mark_follows": -(not any(one.text[0].isalnum() for one in after) and not sentence.has_a_noun(at)),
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


def _source_signs(sentence: Sentence, suspect: _Suspect, form: str) -> dict[str, float]:
    """The judge prefers what is usual, so it needs telling who is meant, and how many."""
    if not has_source(sentence.pair):
        return {}
    at, (role, forms), source = suspect.at, suspect.inflection, sentence.pair.source.text
    words = sentence.sources(at)
    owners = _owners(sentence, suspect)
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
        "renders_no_noun": -any(one.pos_ in NOUNS for one in words),
        "renders_no_other_word": -any(
            one.pos_ in ("ADP", "ADV", "PART", "SCONJ") or one.tag_ == "PRP" for one in words
        ),
        "has_owner": bool(owners),
        "translated": -any(
            len(two) == 2 and sentence.text[two[0].span.start : two[1].span.end] in source for two in pairs
        ),
    }
