"""How many clauses cut from professional translations are reported, and how many whole sentences are.

python -m benchmarks.omissions [CORPUS] [--fit]

--fit prints the weights for discourse/omission/dropped.py; fit them on newstest2010 only.
"""

import argparse
import random
import re

from benchmarks import corpora
from benchmarks.planting import clause_in
from docweft.discourse.brief import Brief
from docweft.discourse.omission.phenomenon import Omission
from docweft.document import Edit, LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from docweft.pipeline.weighing.faults import faults_in

NEGATORS = {"es": r"\bno ()", "de": r" nicht\b()", "fr": r"\b(?:ne |n['’])((?:\w+ ){1,2})pas "}
SAMPLE = 900


def without_a_clause(pair, chance):
    span = clause_in(pair.target, chance)
    return span and apply_edits(pair.target.text, [Edit(span, "")])


def without_negation(pair, language):
    text = pair.target.text
    found = list(re.finditer(NEGATORS[language], text))
    if len(found) != 1 or len(re.findall(r"\bnot\b|n['’]t\b", pair.source.text)) != 1:
        return None
    return text[: found[0].start()] + found[0].expand(r"\1") + text[found[0].end() :]


def damaged(pairs, texts, languages):
    chosen = [(pair, text) for pair, text in zip(pairs, texts, strict=True) if text]
    return Annotator(languages).retargeted(*map(list, zip(*chosen, strict=True)))


def reported(pairs, languages):
    phenomenon = Omission(Brief(languages))
    return sum(
        any(fault.severity != "note" for fault in faults_in(phenomena=[phenomenon], bitext=[pair]))
        for pair in pairs
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default="ntrex")
    options = parser.parse_args()
    chance = random.Random(1)
    for language in ("fr", "de", "es"):
        languages = LanguagePair("en", language)
        whole = [pair for bitext in corpora.annotated(options.corpus, language).values() for pair in bitext]
        sample = chance.sample(whole, SAMPLE)
        cut = damaged(sample, [without_a_clause(pair, chance) for pair in sample], languages)
        affirmed = damaged(whole, [without_negation(pair, language) for pair in whole], languages)
        for name, pairs in (("untouched", whole), ("a clause cut", cut), ("negation cut", affirmed)):
            print(f"en-{language}, {name}: {reported(pairs, languages)} of {len(pairs)} reported")


if __name__ == "__main__":
    main()
