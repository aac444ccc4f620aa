"""*Mine*, *this one* and their like, which stand for another thing of a kind that was just named."""

from collections.abc import Iterator, Sequence
from functools import cache

from spacy.tokens import Doc, Token

from docweft.discourse.pronouns.anaphors import Anaphor, Regendered
from docweft.language.coreference import Mention
from docweft.language.inflection import Gender
from docweft.language.inflection.cells import GENDERS, Paradigm, cells_of, features_of, form_in, numbers_of
from docweft.language.inflection.rewriting import cased_like, edits_for
from docweft.language.inflection.romance.language import paradigms
from docweft.language.inflection.romance.loading import romance_rules
from docweft.language.locales import locale_table
from docweft.language.pairs import Pair

_POSSESSIVES = frozenset({"mine", "yours", "hers", "ours", "theirs"})
_NAMED_NEARBY = 0.8
"""The chance that the kind of thing is named in this sentence or the one before."""
_OWNED = 4
"""How much likelier *your keys* is than another noun to be what *mine* is one of."""


def stand_ins(doc: Doc) -> Iterator[Token]:
    for token in doc:
        is_counted = any(word.lower_ == "of" or word.pos_ in ("NOUN", "PROPN") for word in token.rights)
        is_one = (
            token.lower_ in ("one", "ones") and token.dep_ in ("dobj", "nsubj", "attr") and not is_counted
        )
        is_pointed_at = token.dep_ == "dobj" or any(
            word.lower_ in ("this", "that", "these", "those") for word in token.lefts
        )
        is_owned = token.lower_ in _POSSESSIVES and not any(
            word.dep_ in ("det", "compound") for word in token.children
        )
        if (is_one and is_pointed_at) or (is_owned and token.head.lower_ != "of"):
            yield token


def kinds_of(stand_in: Mention, earlier: Sequence[Mention]) -> dict[Mention, float]:
    """The chance of each noun. `earlier` are the mentions of its sentence and the one before."""
    weights = {
        one: _OWNED
        if stand_in.token.lower_ in _POSSESSIVES and any(word.dep_ == "poss" for word in one.token.lefts)
        else 1
        for one in earlier
        if one.is_noun
        and one.token.pos_ == "NOUN"
        and one.token.dep_ != "npadvmod"
        and (one.sentence < stand_in.sentence or one.token.i < stand_in.token.i)
    }
    return {one: _NAMED_NEARBY * weight / sum(weights.values()) for one, weight in weights.items()}


@cache
def _paradigms(language: str, key: str) -> dict[str, Paradigm]:
    rows = locale_table(language, "pronouns").get(key)
    return paradigms(rows) if rows else {}


def stand_in_anaphor(pair: Pair, word: Token, language: str) -> Anaphor | None:
    forms, all_articles = _paradigms(language, "stand_ins"), _paradigms(language, "stand_in_articles")
    aligned = [token for one in (word, *word.lefts) for token in pair.targets_of(one)]
    # A possessive aligns badly, but the article before it gives it away.
    articles = all_articles if word.lower_ in _POSSESSIVES else {}
    following = [token for token in pair.target[1:] if token.nbor(-1).lower_ in articles]
    token = next((one for one in (*aligned, *following) if one.lower_ in forms), None)
    if token is None or any(one.pos_ == "NOUN" for one in pair.target[token.i + 1 : token.i + 2]):
        return None
    doc, cells = pair.target, cells_of(forms[token.lower_], token.lower_)
    shown, number = features_of(cells)
    paradigm_at = {token.i: forms[token.lower_]}
    if token.i and (article := all_articles.get(token.nbor(-1).lower_)):
        paradigm_at[token.i - 1] = article
    elif word.lower_ in _POSSESSIVES and locale_table(language, "pronouns").get("possessives_need_articles"):
        return None
    rules = romance_rules(language)
    verbs = [one for one in doc[token.i + 1 : token.i + 5] if rules.vocabulary.entry(one.lower_).finite]
    if word.dep_ == "nsubj" and verbs:
        paradigm_at |= {one.index: one.paradigm for one in rules.predicates(verbs[0])}

    def regendered(gender: Gender) -> Regendered:
        cell = GENDERS[gender] & numbers_of(cells)
        words = {
            at: cased_like(form_in(paradigm, cell) or doc[at].text, doc[at].text)
            for at, paradigm in paradigm_at.items()
        }
        return edits_for(doc, words), False

    return Anaphor(token, str(shown), number or "sg", regendered, is_neutral=False)
