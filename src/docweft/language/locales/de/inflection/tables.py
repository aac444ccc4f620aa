"""German's closed word classes: determiners, adjective endings, pronouns and prepositions."""

from functools import cache

from docweft.language.inflection.cells import (
    ACCUSATIVE,
    CASES,
    DATIVE,
    FEMININE,
    GENITIVE,
    MASCULINE,
    NEUTER,
    NOMINATIVE,
    PLURAL,
    SINGULAR,
    Cells,
    Paradigm,
    cells_of,
)
from docweft.language.inflection.lexicon import word_set
from docweft.language.inflection.phrases import Declension

_COLUMNS = (MASCULINE & SINGULAR, FEMININE & SINGULAR, NEUTER & SINGULAR, PLURAL)


def _table(rows: str, stem: str = "") -> Paradigm:
    """Rows are nominative, accusative, dative and genitive; `0` is no ending and `-` no form."""
    return tuple(
        (case & column, stem + ending.strip("0"))
        for case, row in zip(CASES, rows.split(";"), strict=True)
        for column, endings in zip(_COLUMNS, row.split(), strict=True)
        for ending in endings.split("/")
        if ending != "-"
    )


def _only(number: Cells, paradigm: Paradigm) -> Paradigm:
    return tuple((cells, form) for cells, form in paradigm if cells & number)


_LIKE_DIESER = "er e es e; en e es e; em er em en; es/en er es/en er"
_LIKE_EIN = "0 e 0 e; en e 0 e; em er em en; es er es er"
_ADJECTIVE_ENDINGS = {
    "strong": "er e es e; en e es e; em/en er em/en en; en er en er",
    "weak": "e e e en; en e e en; en en en en; en en en en",
    "mixed": "er e es en; en e es en; en en en en; en en en en",
}
ENDINGS = ("en", "em", "er", "es", "e")

ARTICLE = _table("der die das die; den die das die; dem der dem den; des der des der")
RELATIVE = _table("der die das die; den die das die; dem der dem denen; dessen deren dessen deren")
WELCHER = _table(_LIKE_DIESER, "welch")
PERSONAL = _table("er sie es sie; ihn sie es sie; ihm ihr ihm ihnen; - - - -")
ONE_OF = _table("er e es -; en e es -; em er em -; es er es -", "ein")
_SAME = _table(
    """derselbe dieselbe dasselbe dieselben; denselben dieselbe dasselbe dieselben;
    demselben derselben demselben denselben; desselben derselben desselben derselben"""
)

_WEAK = [ARTICLE, _SAME, WELCHER, _only(SINGULAR, _table(_LIKE_DIESER, "jed"))]
_WEAK += [_table(_LIKE_DIESER, stem) for stem in ("dies", "jen", "all", "jeglich")]
_MIXED = [_only(SINGULAR, _table(_LIKE_EIN, stem)) for stem in ("ein", "irgendein")]
_MIXED += [_table(_LIKE_EIN, stem) for stem in ("kein", "mein", "dein", "sein", "ihr", "unser")]
_MIXED += [tuple((cells, "euer" if form == "eur" else form) for cells, form in _table(_LIKE_EIN, "eur"))]
DETERMINERS: dict[str, tuple[Paradigm, Declension]] = {
    form: (table, "weak") for table in _WEAK for _, form in table
}
DETERMINERS |= {form: (table, "mixed") for table in _MIXED for _, form in table}

CONTRACTIONS = {"im": ("in", "dem"), "am": ("an", "dem"), "vom": ("von", "dem"), "beim": ("bei", "dem")}
CONTRACTIONS |= {"zum": ("zu", "dem"), "zur": ("zu", "der"), "ins": ("in", "das"), "ans": ("an", "das")}
CONTRACTED = {parts: word for word, parts in CONTRACTIONS.items()}
CONTRACTIONS |= {f"{word}s": (word, "das") for word in ("auf", "für", "um", "durch", "über")}

PREPOSITIONS: dict[str, Cells] = {
    word: cases
    for cases, words in (
        (ACCUSATIVE, "durch für gegen ohne um wider"),
        (DATIVE, "aus bei mit nach seit von zu samt gegenüber"),
        (ACCUSATIVE | DATIVE, "an auf hinter in neben über unter vor zwischen ab"),
        (GENITIVE | DATIVE, "gemäß wegen trotz während statt anstatt laut dank mittels binnen"),
        (GENITIVE, "aufgrund innerhalb außerhalb angesichts anhand bezüglich hinsichtlich infolge seitens"),
    )
    for word in words.split()
}
UNDECLINED = word_set(
    "super hyper klasse spitze voller beige orange online weniger beides jemandes niemandes"
)
IDIOMS = frozenset(
    f"{preposition} {word}"
    for preposition, words in {
        "seit": "langem längerem kurzem neuestem",
        "vor": "allem kurzem",
        "unter": "anderem",
        "bei": "weitem",
        "von": "neuem weitem",
        "ohne": "weiteres",
        "auf": "weiteres",
        "aufs": "neue",
        "in": "allem",
        "trotz": "allem",
        "zum": "einen",
    }.items()
    for word in words.split()
)
"""Adverbs that look like the start of a noun phrase."""
PAIRED_PREPOSITIONS = frozenset(
    ("nach und nach", "ab und zu", "ab und an", "durch und durch", "nach wie vor")
)
"""Adverbs, which govern nothing."""
USUALLY_ACCUSATIVE = frozenset(("auf", "über"))

UNDECIDED_QUANTIFIERS = word_set("beid sämtlich solch manch folgend irgendwelch viel")
"""An adjective after one of these may be strong or weak."""
NUMERALS = word_set(
    """zwei drei vier fünf sechs sieben acht neun zehn elf zwölf zwanzig dreißig hundert tausend paar"""
)
ROLES = {"sb": NOMINATIVE, "pd": NOMINATIVE, "oa": ACCUSATIVE, "da": DATIVE, "ag": GENITIVE, "og": GENITIVE}
ROLES |= {"nsubj": NOMINATIVE, "nsubj:pass": NOMINATIVE, "obj": ACCUSATIVE, "iobj": DATIVE}


@cache
def adjective_forms(stem: str, declension: Declension) -> Paradigm:
    return _table(_ADJECTIVE_ENDINGS[declension], stem)


@cache
def determiner(word: str) -> tuple[Paradigm, Cells, Declension] | None:
    """A determiner's forms, the cells it fills, and how adjectives decline after it."""
    if word in CONTRACTIONS:
        preposition, article = CONTRACTIONS[word]
        apart = [(cells, (preposition, form)) for cells, form in ARTICLE if cells & PREPOSITIONS[preposition]]
        forms = tuple(
            (cells, word if parts[1] == article else CONTRACTED.get(parts, " ".join(parts)))
            for cells, parts in apart
        )
        return forms, cells_of(forms, word), "weak"
    if word in DETERMINERS:
        forms, declension = DETERMINERS[word]
        return forms, cells_of(forms, word), declension
    return None
