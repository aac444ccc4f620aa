"""Breaks one determiner or adjective a sentence in the treebanks, and counts the sentences that come back.

    python -m benchmarks.agreement_restoration [dev|test] [LANGUAGE...]

The word is drawn from those that the gold tree attaches to a common noun. In French and Spanish it gets the
other gender or the other number; in German, an ending that does not fit the noun's gold features. Breaks that
nobody could find, such as *la* for *el* before *periodista*, stay in. There is no source text.
The second figure leaves those out: it counts the breaks that a word list shows to be wrong.
"""

import gzip
import random
import sys
from collections import defaultdict
from functools import cache
from itertools import compress
from statistics import mean

from benchmarks import corpora
from docweft.discourse.agreement import Agreement
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair
from docweft.language.annotation import Annotator
from docweft.language.inflection.german import tables
from docweft.language.inflection.rewriting import cased_like
from docweft.pipeline.mending import mend

TREEBANKS = {"es": ("es_ancora", "es_gsd"), "fr": ("fr_gsd", "fr_sequoia"), "de": ("de_gsd",)}
SENTENCES = 600
DETERMINERS = {
    "es": """el la los las; un una unos unas; este esta estos estas; ese esa esos esas; su su sus sus;
    mi mi mis mis; aquel aquella aquellos aquellas; nuestro nuestra nuestros nuestras; otro otra otros otras;
    todo toda todos todas; algún alguna algunos algunas; mucho mucha muchos muchas""",
    "fr": """le la les les; un une des des; ce cette ces ces; son sa ses ses; mon ma mes mes;
    leur leur leurs leurs; notre notre nos nos; votre votre vos vos; tout toute tous toutes""",
}


def sentences(treebank, part):
    """Each sentence's text, and its words as CoNLL-U rows with an offset; None inside a contraction."""
    with gzip.open(corpora.DATA / f"ud/{treebank}-ud-{part}.conllu.gz", "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for block in blocks:
        lines = block.split("\n")
        text = next(line for line in lines if line.startswith("# text = ")).removeprefix("# text = ")
        words, offset, covered = {}, 0, 0
        for row in (line.split("\t") for line in lines if line[0] != "#"):
            if "." in row[0]:
                continue
            if "-" not in row[0] and int(row[0]) <= covered:
                words[row[0]] = (row, None)
                continue
            start = text.find(row[1], offset)
            offset = start + len(row[1]) if start >= 0 else offset
            if "-" in row[0]:
                covered = int(row[0].split("-")[1])
            else:
                words[row[0]] = (row, start if start >= 0 else None)
        yield text, words


def word_list(language, name):
    with gzip.open(corpora.DATA / f"inflection/{language}.{name}.gz", "rt", encoding="utf-8") as file:
        return [fields for line in file if len(fields := line.split()) == 3]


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


def wrong_forms(language, relation, word, noun):
    features = dict(feature.split("=") for feature in noun[5].split("|") if "=" in feature)
    if not {"Gender", "Number"} <= features.keys():
        return []
    if language == "de":
        stem = next((word.removesuffix(ending) for ending in tables.ENDINGS if word.endswith(ending)), None)
        if relation == "det":
            forms = {form for _, form in tables.DETERMINERS.get(word, ((),))[0]}
        else:
            forms = {stem + ending for ending in tables.ENDINGS} if stem else set()
        return sorted(forms - {word})
    row = four_forms(language, relation).get(word)
    cell = (features["Gender"] == "Fem") + 2 * (features["Number"] == "Plur")
    return sorted({row[cell ^ 1], row[cell ^ 2]} - {word}) if row and row[cell] == word else []


@cache
def noun_cells(language):
    """The places in a row of four forms that each noun can take."""
    cells = defaultdict(set)
    for form, _, tag in word_list(language, "nom"):
        cells[form] |= cells_in(tag[2], tag[3])
    return cells


def is_findable(language, relation, wrong, noun):
    if language == "de":
        return True
    row, own = four_forms(language, relation)[wrong], noun_cells(language).get(noun)
    return bool(own) and all(row[cell] != wrong for cell in own)


def broken(language, part, relation):
    """Each broken sentence with the original, and whether a word list shows the break."""
    generator, found = random.Random(1), []
    for text, words in (each for treebank in TREEBANKS[language] for each in sentences(treebank, part)):
        options = [
            (row[1], start, forms, words[row[6]][0][1].lower())
            for row, start in words.values()
            if row[7].split(":")[0] == relation and start is not None and words[row[6]][0][3] == "NOUN"
            if (forms := wrong_forms(language, relation, row[1].lower(), words[row[6]][0]))
        ]
        if options:
            word, start, forms, noun = generator.choice(options)
            wrong = generator.choice(forms)
            new = text[:start] + cased_like(wrong, word) + text[start + len(word) :]
            found.append((new, text, is_findable(language, relation, wrong, noun)))
    return generator.sample(found, min(SENTENCES, len(found)))


def fixed(texts, language):
    languages = LanguagePair("en", language)
    annotator = Annotator(languages)
    bitext = annotator.pairs([""] * len(texts), texts)
    return [pair.target.text for pair in mend(bitext, [Agreement(Brief(languages))], annotator).bitext]


def main(part="test", *languages):
    corpora.keep_annotations()
    for language in languages or TREEBANKS:
        for relation, name in (("det", "determiners"), ("amod", "adjectives")):
            texts, originals, findable = zip(*broken(language, part, relation), strict=True)
            results = fixed(list(texts), language)
            restored = list(map(str.__eq__, results, originals))
            print(
                f"{language} {name}: {mean(restored):.1%} of {len(texts)} restored;"
                f" {mean(compress(restored, findable)):.1%} of the {sum(findable)} that a word list shows;"
                f" {mean(map(str.__eq__, results, texts)):.1%} left as they were",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
