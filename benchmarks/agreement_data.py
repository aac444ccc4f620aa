"""The treebanks and word lists that the agreement benchmarks judge by."""

from collections import defaultdict
from functools import cache

from benchmarks import corpora
from docweft.formats.conllu import read_trees

TREEBANKS = {"es": ("es_ancora", "es_gsd"), "fr": ("fr_gsd", "fr_sequoia"), "de": ("de_gsd",)}
OTHER_TREEBANKS = {
    **{"cs": ("cs_cac",), "en": ("en_ewt",), "it": ("it_isdt",), "nl": ("nl_alpino",)},
    **{"pl": ("pl_lfg",), "pt": ("pt_bosque",), "ru": ("ru_gsd",)},
}
"""Of the languages whose forms the judge chooses."""
DETERMINERS = {
    "es": """el la los las; un una unos unas; este esta estos estas; ese esa esos esas; su su sus sus;
    mi mi mis mis; aquel aquella aquellos aquellas; nuestro nuestra nuestros nuestras; otro otra otros otras;
    todo toda todos todas; algún alguna algunos algunas; mucho mucha muchos muchas""",
    "fr": """le la les les; un une des des; ce cette ces ces; son sa ses ses; mon ma mes mes;
    leur leur leurs leurs; notre notre nos nos; votre votre vos vos; tout toute tous toutes""",
}


def sentences(language, part, treebanks=None):
    """Each sentence's text, and by id its words with their offsets; None inside a contraction."""
    for treebank in treebanks or (TREEBANKS | OTHER_TREEBANKS)[language]:
        for tree in read_trees("\n".join(corpora.read(f"ud/{treebank}-ud-{part}.conllu.gz")), treebank):
            text, words, offset = tree.comments["text"], {}, 0
            for token, parts in tree.written():
                start = text.find(token.form, offset)
                offset = start + len(token.form) if start >= 0 else offset
                words |= {word.id: (word, start if start >= 0 and word is token else None) for word in parts}
            yield text, words


def features(word):
    return dict(feature.split("=") for feature in word.feats.split("|") if "=" in feature)


def word_list(language, name):
    rows = map(str.split, corpora.read(f"inflection/{language}.{name}.gz"))
    return [row for row in rows if len(row) == 3]


def cells_in(gender, number):
    return {cell for cell in range(4) if gender in "C0" + "MF"[cell % 2] and number in "N0" + "SP"[cell // 2]}


@cache
def four_forms(language, relation):
    """Each form's rows: masculine singular, feminine singular, masculine plural, feminine plural."""
    rows = [row.split() for row in DETERMINERS[language].split(";")]
    if relation == "amod":
        by_lemma = defaultdict(lambda: [None] * 4)
        for form, lemma, tag in word_list(language, "adj"):
            for cell in cells_in(tag[3], tag[4]):
                by_lemma[lemma][cell] = by_lemma[lemma][cell] or form
        rows = [row for row in by_lemma.values() if all(row)]
    return {form: row for row in reversed(rows) for form in row}
