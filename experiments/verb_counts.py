"""Rebuilds the table of English verb frequencies from GUM's gold lemmas.

python -m experiments.verb_counts
"""

from collections import Counter
from itertools import groupby

from docweft.language.locales import locale_file
from experiments import gum

CREDIT = (
    "# Verb lemmas by count in GUM (Zeldes 2017; annotations CC BY 4.0), without its non-commercial texts.\n"
    "# Rebuilt by `python -m experiments.verb_counts`.\n"
)


def main():
    counts = Counter(
        word.columns.lemma.lower()
        for split in ("train", "dev", "test")
        for name, sentences in gum.documents(split).items()
        if gum.is_shippable(name)
        for sentence in sentences
        for word in sentence.words
        if word.columns.upos == "VERB" and word.columns.lemma.isalpha()
    )
    ordered = sorted(counts, key=lambda verb: (-counts[verb], verb))
    rows = [f"{count}\t{' '.join(verbs)}\n" for count, verbs in groupby(ordered, counts.get)]
    locale_file("en", "verb-counts.tsv").write_text(CREDIT + "".join(rows), "utf-8")


if __name__ == "__main__":
    main()
