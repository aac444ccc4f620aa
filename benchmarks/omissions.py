"""How many clauses cut from professional translations are reported, and how many whole sentences are.

python -m benchmarks.omissions [CORPUS] [--fit]

--fit prints the weights for discourse/omission/dropped.py; fit them on newstest2010 only.
"""

import argparse
import random
import re

from benchmarks import corpora
from docweft.discourse.brief import Brief
from docweft.discourse.omission.dropped import gaps
from docweft.discourse.omission.phenomenon import Omission
from docweft.document import LanguagePair
from docweft.language.annotation import Annotator
from docweft.language.locales import facts
from docweft.language.pairs import span_of

CLAUSES = {"advcl", "acl", "acl:relcl", "conj", "obl", "obl:mod", "ccomp", "rc", "mo", "cj", "cd", "oc"}
NEGATORS = {"es": r"\bno ()", "de": r" nicht\b()", "fr": r"\b(?:ne |n['’])((?:\w+ ){1,2})pas "}
SAMPLE = 900


def without_a_clause(pair, chance):
    doc = pair.target
    heads = [
        t for t in doc if t.dep_ in CLAUSES and 4 <= t.right_edge.i - t.left_edge.i + 1 <= 0.7 * len(doc)
    ]
    if not heads:
        return None
    head = chance.choice(heads)
    start, end = span_of(head.left_edge, head.right_edge)
    return doc.text[:start].rstrip(", ") + doc.text[end:]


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
    return sum(any(fault.severity != "note" for fault in phenomenon.faults([pair])) for pair in pairs)


def fit(examples):
    from sklearn.linear_model import LogisticRegression

    signs, labels = zip(*examples, strict=True)
    print(LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(signs, labels).coef_[0].round(2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", default="ntrex")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    chance, examples = random.Random(1), []
    for language in ("fr", "de", "es"):
        languages = LanguagePair("en", language)
        whole = [pair for bitext in corpora.annotated(options.corpus, language).values() for pair in bitext]
        sample = chance.sample(whole, SAMPLE)
        cut = damaged(sample, [without_a_clause(pair, chance) for pair in sample], languages)
        affirmed = damaged(whole, [without_negation(pair, language) for pair in whole], languages)
        for name, pairs in (("untouched", whole), ("a clause cut", cut), ("negation cut", affirmed)):
            print(f"en-{language}, {name}: {reported(pairs, languages)} of {len(pairs)} reported")
        for label, pairs in enumerate((whole, cut)):
            found = [gaps(pair, facts(language)["length"])[0] for pair in pairs]
            examples += [(gap.signs, label) for gap in found if gap]
    if options.fit:
        fit(examples)


if __name__ == "__main__":
    main()
