"""Counts, in plain French or Spanish text, how nouns and the words beside them are used.

`with NOUN ADJECTIVE` is how often two lemmas agree side by side; `as WORD WORD` how often two forms stand
together without agreeing; `after`, `lemma` and `before` how seldom a word disagrees with its neighbour.
All are small whole numbers on a logarithmic scale.
"""

import math
import re
from collections import Counter
from itertools import pairwise

from docweft.language.inflection import grammar_for
from docweft.language.inflection.cells import cells_of

TOKEN = re.compile(r"\w+'|\w+(?:-\w+)*|\S")


def scale(count):
    return min(int(math.log(count, 3)) + 1, 4)


def usage_table(language, sentences):
    if language == "de":
        return {}
    grammar = grammar_for(language)
    entry, determiners = grammar.rules.vocabulary.entry, grammar.rules.language.determiners
    bigrams = Counter(pair for line in sentences for pair in pairwise(TOKEN.findall(line.lower())))
    together, apart, seen, strays = Counter(), Counter(), Counter(), Counter()
    for (first, second), count in bigrams.items():
        one, two = entry(first), entry(second)
        if one.noun and two.adjective:
            lemma = grammar.word_lemma(second)
            agrees = one.noun & two.adjective
            if agrees:
                together[f"with {grammar.word_lemma(first)} {lemma}"] += count
            elif not one.adjective & (two.noun | two.adjective):
                apart[f"as {first} {second}"] += count
            for key in (f"after {second}", f"lemma {lemma}", f"before {first}") if not one.adjective else ():
                seen[key] += count
                strays[key] += 0 if agrees else count
        elif two.noun and one.adjective & two.noun:
            together[f"with {grammar.word_lemma(second)} {grammar.word_lemma(first)}"] += count
        elif two.noun and first in determiners and not cells_of(determiners[first], first) & two.noun:
            apart[f"as {first} {second}"] += count
    table = {key: scale(count) for key, count in together.items() if count > (len(sentences) > 250_000)}
    table |= {key: scale(count) for key, count in apart.items() if count > 1}
    rates = {key: (strays[key] + 0.2) / (count + 3) for key, count in seen.items() if count > 3}
    return table | {key: min(int(-math.log2(rate)), 8) for key, rate in rates.items()}
