"""Counts the repeated nouns that a reference renders in one way and a translation in several.

It is kept apart from the term phenomenon, which it judges: a noun is what the tagger calls one, and its
rendering is the lemma of the noun aligned to it. Two renderings are one if either holds the other, as a
German compound holds its parts.
"""

import unicodedata
from collections import Counter, defaultdict

from docweft.language.inflection import grammar_for

NOUNS = ("NOUN", "PROPN")


def renderings(bitext, language):
    """For each source lemma, the rendering at each (sentence, token) that has one."""
    found = defaultdict(dict)
    for number, pair in enumerate(bitext):
        for i, j in pair.links:
            word, translation = pair.source[i], pair.target[j]
            if (
                word.pos_ == "NOUN"
                and word.is_alpha
                and translation.pos_ in NOUNS
                and translation.text[0].isalpha()
            ):
                found[word.lemma_.lower()][number, i] = grammar_for(language).lemma(translation).lower()
    return found


def unaccented(word):
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore")


def alike(first, second):
    short, long = sorted(map(unaccented, (first, second)), key=len)
    return short == long or (len(short) > 3 and short in long)


def common_rendering(lemmas):
    """The rendering that all are alike to, if there is one."""
    return next((one for one, _ in Counter(lemmas).most_common() if all(alike(one, x) for x in lemmas)), None)


def count(references, translations, language, splits=None):
    """Both are lists of bitexts. The split nouns are added to `splits`."""
    counts = Counter()
    for reference, translation in zip(references, translations, strict=True):
        translated = renderings(translation, language)
        for noun, places in renderings(reference, language).items():
            wanted = common_rendering(list(places.values()))
            if len(places) < 2 or not wanted:
                continue
            given = [translated[noun][place] for place in places if place in translated[noun]]
            is_split = bool(given) and not common_rendering(given)
            counts.update(nouns=1, split=int(is_split), occurrences=len(places))
            counts.update(matching=sum(alike(wanted, one) for one in given))
            if is_split and splits is not None:
                splits.append((noun, wanted, given))
    return counts
