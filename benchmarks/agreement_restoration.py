"""Breaks one determiner or adjective a sentence in the treebanks, and counts the sentences that come back.

    python -m benchmarks.agreement_restoration [dev|test] [LANGUAGE...]

The word is drawn from those that the gold tree attaches to a common noun. In French and Spanish it gets the
other gender or the other number; in German, an ending that does not fit the noun's gold features. Breaks that
nobody could find, such as *la* for *el* before *periodista*, stay in. There is no source text.
The second figure leaves those out: it counts the breaks that a word list shows to be wrong.
"""

import random
import sys
from collections import defaultdict
from functools import cache
from itertools import compress
from statistics import mean

from benchmarks import corpora
from benchmarks.agreement_data import TREEBANKS, cells_in, features, four_forms, sentences, word_list
from docweft.discourse.agreement import Agreement
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair
from docweft.language.annotation import Annotator
from docweft.language.inflection.german import tables
from docweft.language.inflection.rewriting import cased_like
from docweft.pipeline.mending import mend

SENTENCES = 600


def wrong_forms(language, relation, word, noun):
    marks = features(noun)
    if not {"Gender", "Number"} <= marks.keys():
        return []
    if language == "de":
        stem = next((word.removesuffix(ending) for ending in tables.ENDINGS if word.endswith(ending)), None)
        if relation == "det":
            forms = {form for _, form in tables.DETERMINERS.get(word, ((),))[0]}
        else:
            forms = {stem + ending for ending in tables.ENDINGS} if stem else set()
        return sorted(forms - {word})
    row = four_forms(language, relation).get(word)
    cell = (marks["Gender"] == "Fem") + 2 * (marks["Number"] == "Plur")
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
    for text, words in sentences(language, part):
        options = [
            (word.form, start, forms, head.form.lower())
            for word, start in words.values()
            if word.deprel.split(":")[0] == relation and start is not None
            if (head := words[word.head][0]).upos == "NOUN"
            if (forms := wrong_forms(language, relation, word.form.lower(), head))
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
