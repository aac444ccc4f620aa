"""Agreement with no rule of the language: the proofreader names the words, and the judge their forms."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Token

from docweft.discourse.agreement.inflecting import NOUNS, Sentence
from docweft.discourse.agreement.owners import owners_of
from docweft.discourse.agreement.source import has_source
from docweft.discourse.phenomenon import Candidate, Change
from docweft.language.inflection.forms import Inflection
from docweft.language.inflection.words import edit_to
from docweft.language.judge.choices import Blank, form_scores
from docweft.language.judge.proofreader import misfits
from docweft.language.pairs import has_child

RULE = "chosen-form"

# These only spare the judge the words that could never count; the decision is made on the signs.
_LEAST_MISFIT, _LEAST_GAIN, _LEAST_OF_BOTH, _CLOSE = -1.0, -1.0, 2.0, 3.0
_MOST_FORMS = 3
_PERSONS = ("i", "you", "we", "he", "she")
_NUMBERS = {"Sing": "sg", "Plur": "pl"}


class _Suspect(NamedTuple):
    at: int
    inflection: Inflection
    misfit: float
    gains: dict[str, float]
    """By how much the judge prefers each of its best other forms."""


def chosen_forms(sentences: Sequence[Sentence], language: str) -> list[list[Candidate]]:
    """Each sentence's candidates, as those of sentence 0."""
    odds = dict(zip(sentences, misfits([(one.texts, one.rivals) for one in sentences]), strict=True))
    doubted = [
        (one, at)
        for one, own in odds.items()
        for at in own
        if own[at] >= _LEAST_MISFIT or one.sounds_wrong(at)
    ]
    blanks = [Blank(one.texts, at, [one.texts[at], *one.rivals[at]]) for one, at in doubted]
    trials = []
    for (one, at), (kept, *scores) in zip(doubted, form_scores(blanks, language), strict=True):
        suspect = _Suspect(
            at, one.inflections[at], odds[one][at], _best_forms(one, at, odds[one][at], kept, scores)
        )
        trials += [
            (one, suspect, form) for form in suspect.gains if not _is_beyond_the_judge(one, suspect, form)
        ]
    mended = misfits(
        [(one.with_form(suspect.at, form), one.near(suspect.at)) for one, suspect, form in trials]
    )
    found: dict[Sentence, list[Candidate]] = {one: [] for one in sentences}
    for (one, suspect, form), after in zip(trials, mended, strict=True):
        found[one].append(_candidate(one, suspect, form, odds[one], after))
    return list(found.values())


def _best_forms(
    sentence: Sentence, at: int, misfit: float, kept: float, scores: list[float]
) -> dict[str, float]:
    gains = {form.lower(): score - kept for form, score in zip(sentence.rivals[at], scores, strict=True)}
    ranked = sorted(gains, key=lambda form: -gains[form])
    least = max(gains[ranked[0]] - _CLOSE, _LEAST_GAIN, _LEAST_OF_BOTH - misfit)
    if sentence.sounds_wrong(at):
        least = min(least, gains[ranked[0]])
    return {form: gains[form] for form in ranked[:_MOST_FORMS] if gains[form] >= least}


def _candidate(
    sentence: Sentence, suspect: _Suspect, form: str, before: dict[int, float], after: dict[int, float]
) -> Candidate:
    """`before` and `after` hold the proofreader's odds for the word and its neighbours."""
    at, word = suspect.at, sentence.words[suspect.at]
    edit, worst = edit_to(form, word, sentence.text), max(after, key=before.__getitem__)
    signs = {
        "agreement": 1.0,
        f"is_{suspect.inflection.role}": 1.0,
        "misfit": min(max(suspect.misfit, -3), 3) / 2,
        "plain_misfit": min(max(suspect.misfit - 3, 0), 5) / 2,
        "worst_nearby": max(suspect.misfit - before[worst], -6) / 2,
        "fits_then": -min(max(after[at] + 6, 0), 10) / 2,
        "all_fit_then": -min(max(max(after.values()) + 2, 0), 6) / 2,
        "preferred": min(suspect.gains[form], 12) / 4,
        "best_form": (suspect.gains[form] - max(suspect.gains.values())) / 2,
        "listed": suspect.inflection.role == "determiner" or sentence.forms.is_listed(word.key),
        "sounds_wrong": 3 * sentence.sounds_wrong(at),
        "mends_a_clash": sentence.clashes(at) and bool(sentence.fits(at, form)),
        "makes_no_clash": -(sentence.fits(at, form) is False),
        "has_a_noun": sentence.has_a_noun(at),
        "tagged_no_noun": -(sentence.token(at).pos_ in NOUNS),
    }
    return Candidate(
        "agreement",
        RULE,
        f"“{word.text}” does not fit the words around it; “{edit.replacement.strip()}” would",
        0,
        word.span,
        changes=(Change(0, edit),),
        signs=signs | _setting_signs(sentence, at) | _source_signs(sentence, suspect, form),
        anchor=sentence.words[worst].span,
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
