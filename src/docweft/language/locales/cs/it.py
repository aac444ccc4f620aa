"""How Czech writes *it*: as a personal pronoun that agrees, as the demonstrative *to*, or not at all.

These are the rules of synthesis in Novák, Nedoluzhko and Žabokrtský (2013), section 4.1. They need no tagger,
and give no edit where the words alone do not settle one.
"""

from collections.abc import Sequence

from spacy.tokens import Token

from docweft.document import Edit, Span
from docweft.language.inflection.forms import Cell, forms_of
from docweft.language.inflection.lexicon import word_set
from docweft.language.inflection.rewriting import cased_like
from docweft.language.pairs import span_of

_CASES = ("gen", "dat", "acc", "loc", "ins")
_TEN = dict(zip(_CASES, ("toho", "tomu", "to", "tom", "tím"), strict=True))
_PERSONAL = {
    (gender, is_governed): dict(zip(_CASES, forms.split(), strict=True))
    for genders, alone, governed in (
        ("mn", "ho mu ho - jím", "něj němu něj něm ním"),
        ("f", "jí jí ji - jí", "ní ní ni ní ní"),
    )
    for gender in genders
    for is_governed, forms in ((False, alone), (True, governed))
}
_VARIANTS = {"jej": "ho", "něho": "něj", "jemu": "mu"}
_STRESSED = word_set("toto tohle tohoto tomuto tomto tímto tohohle tomhle tímhle")
_SUBJECTS = {"on": "m", "ona": "f", "ono": "n"}
_PREPOSITIONS = {
    "gen": word_set("z ze do od ode bez u kolem podle vedle během kromě"),
    "dat": word_set("k ke díky proti kvůli"),
    "acc": word_set("pro přes na za o"),
    "loc": word_set("v ve o po při na"),
    "ins": word_set("s se nad pod před mezi za"),
}
_COPULAS = word_set("je není byl byla bylo nebyl nebyla nebylo bude nebude")
_CLITICS = word_set(
    "se si by bych bychom byste jsem jsi jsme jste mi ti mu ho ji jí mě tě nám vám jim nás vás"
)
_OPENERS = word_set("a ale že protože když pokud jestli zda")
_PAST, _ADJECTIVE, _PASSIVES = ("l", "la", "lo"), ("ý", "á", "é"), (("n", "na", "no"), ("t", "ta", "to"))
_GENITIVE_PLURAL = Cell("pl", 1)


def is_demonstrative(word: Token) -> bool:
    """*A to* joins a further detail, and stands for no *it*."""
    is_joining = word.i > 0 and word.doc[word.i - 1 : word.i + 1].text.lower() == "a to"
    return not is_joining and (word.lower_ in _TEN.values() or word.lower_ in _STRESSED)


def genders_shown(word: Token) -> set[str]:
    """Empty for anything but a personal pronoun in the singular."""
    if word.lower_ in _SUBJECTS:
        return {_SUBJECTS[word.lower_]}
    return {gender for (gender, _), forms in _PERSONAL.items() if _usual(word) in forms.values()}


def noun_genders(noun: Token) -> set[str]:
    """Empty unless the word list knows it as a singular."""
    forms = forms_of("cs")
    lemma = forms.lemma_of_noun(noun.lower_)
    cells = forms.cells_of(noun.lower_)
    if (
        not forms.is_word(lemma)
        or forms.is_surely_adjective(lemma)
        or all(one.number == "pl" for one in cells)
    ):
        return set()
    genders = forms.genders(lemma)
    # Most nouns in a consonant are masculine, but not *věc*; and *soudce* is.
    plurals = (lemma.rstrip("ae") + "ů", *forms.declension(lemma)[_GENITIVE_PLURAL])
    if any(form.endswith("ů") and forms.is_word(form) for form in plurals):
        return {"m"}
    return genders - {"m"}


def object_as(word: Token, gender: str | None) -> Edit | None:
    """The personal pronoun of a gender in the word's case, or without one the demonstrative."""
    if _opens_clause(word) or _announces_a_clause(word):
        return None
    before = word.nbor(-1).lower_
    cases = {case for case, prepositions in _PREPOSITIONS.items() if before in prepositions}
    # *Se* is also the reflexive, and then no form in n- follows.
    is_governed = bool(cases) and (before != "se" or word.lower_[0] == "n")
    tables = [_TEN, *(_PERSONAL[one, is_governed] for one in "mf")]
    shown = {case for table in tables for case, form in table.items() if form == _usual(word)}
    shown = shown & cases if is_governed else {"acc"} & shown or shown - {"loc"}
    forms = {(_PERSONAL[gender, is_governed] if gender else _TEN)[case] for case in shown}
    return Edit(span_of(word), cased_like(forms.pop(), word.text)) if len(forms) == 1 else None


def subject_added(verbs: Sequence[Token]) -> Edit | None:
    """*Je dobrý nápad* lacks its *to*."""
    verb = next((one for one in verbs if one.lower_ in _COPULAS and _opens_clause(one)), None)
    if verb is None or verb.i + 1 == len(verb.doc) or verb.nbor().lower_ in _CLITICS:
        return None
    end = span_of(verb).end
    return Edit(Span(end, end), " to")


def subject_dropped(word: Token) -> Edit | None:
    """A clitic cannot take its place at the start of the clause."""
    if word.lower_ != "to" or not word.i + 1 < len(word.doc) or _announces_a_clause(word):
        return None
    following = word.nbor()
    if not _opens_clause(word):
        return Edit(Span(span_of(word.nbor(-1)).end, span_of(word).end), "")
    if following.lower_ in _CLITICS or not following.is_alpha:
        return None
    return Edit(Span(word.idx, following.idx + 1), cased_like(following.text[0], word.text))


def gendered(word: Token, *, is_verb: bool, is_quality: bool) -> dict[str, str]:
    """By gender, the forms of a past tense, an adjective or a passive participle. Empty for other words."""
    forms = forms_of("cs")
    inflection = forms.inflection(word.lower_)
    rows = [_PAST] * is_verb + [_ADJECTIVE, *_PASSIVES] * is_quality
    for endings in rows if inflection else ():
        for stem in (word.lower_.removesuffix(one) for one in endings if word.lower_.endswith(one)):
            if inflection and all(stem + one in inflection.forms for one in endings):
                return {gender: stem + ending for gender, ending in zip("mfn", endings, strict=True)}
    return {}


def is_copula(word: Token) -> bool:
    return word.lower_ in _COPULAS


def _usual(word: Token) -> str:
    return _VARIANTS.get(word.lower_, word.lower_)


def _opens_clause(word: Token) -> bool:
    return not word.i or not word.nbor(-1).is_alpha or word.nbor(-1).lower_ in _OPENERS


def _announces_a_clause(word: Token) -> bool:
    """*O tom, že* and *to, co*."""
    return word.i + 1 < len(word.doc) and word.nbor().text == "," and is_demonstrative(word)
