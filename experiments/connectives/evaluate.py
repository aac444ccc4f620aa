"""The classifiers against gold labels: python -m experiments.connectives.evaluate [dev] [--all-genres]

A connective is found if its exact words are. Its sense is right if it is one of the gold ones at level 2, and
is judged on the gold connectives that our list has. `--all-genres` retrains with GUM's non-commercial genres.
"""

import sys
from collections import Counter
from unittest.mock import patch

from docweft.discourse.connectives import classifier, english
from docweft.discourse.connectives.senses import likeliest, relation
from experiments.connectives import gold, projection, train
from experiments.parallel_text import lines


def evaluate(name, documents, majority):
    counts, errors = Counter(), Counter()
    for document in documents:
        wanted = dict(document.senses)
        counts["gold"] += len(wanted)
        for one in classifier.find_connectives(document.text, threshold=0):
            senses = wanted.get(gold.key(one))
            is_found, is_frequent = (
                one.probability >= classifier.THRESHOLD,
                one.form in english.majority_relations(),
            )
            is_right = bool(senses) and relation(likeliest(one.senses, 2)[0]) in map(relation, senses)
            for scope in ["", "48 "] if is_frequent else [""]:
                counts[scope + "found"] += is_found
                counts[scope + "hit"] += is_found and bool(senses)
                counts[scope + "judged"] += bool(senses)
                counts[scope + "right"] += is_right
            counts["majority"] += bool(senses) and majority.get(
                one.form, relation(next(iter(one.senses)))
            ) in map(relation, senses)
            errors[one.form] += bool(senses) and not is_right
    counts["48 gold"] = counts["48 judged"]
    for scope in ("", "48 "):
        hit, found, total, right, judged = (
            counts[scope + one] for one in ("hit", "found", "gold", "right", "judged")
        )
        print(
            f"{name}, {scope or 'all '}connectives ({total}): P {hit / found:.3f} R {hit / total:.3f} "
            f"F1 {2 * hit / (found + total):.3f}; sense {right / judged:.3f} of {judged}"
        )
    print(
        f"  most frequent sense {counts['majority'] / counts['judged']:.3f}; errors {errors.most_common(6)}"
    )


def evaluate_ambiguous(corpus):
    """Against the senses that the human translations leave open."""
    told = {
        (line.source, form): senses
        for language in ("fr", "de", "es")
        for line in lines(f"wmt-newstest/{corpus}", language)
        for form in ("as", "since", "while")
        if form in line.source.lower() and (senses := projection.open_senses(line, language, form))
    }
    cases, results = list(told.items()), Counter()
    for one in classifier.find_connectives(
        gold.source_text([source for source, _ in told]), english.AMBIGUOUS
    ):
        (_, form), senses = cases[one.sentence]
        if one.form == form:
            results[form, likeliest(one.senses)[0] in senses] += 1
    for form in ("as", "since", "while"):
        print(f"{corpus}, {form}: {results[form, True]} of {results[form, True] + results[form, False]}")


def most_frequent_relations():
    counts = Counter(
        (document.text.docs[number].text[start:end].lower(), relation(sense))
        for document in gold.gum_documents("train", shippable=True)
        for (number, start, end), senses in document.senses.items()
        for sense in senses
    )
    return dict(pair for pair, _ in reversed(counts.most_common()))


if __name__ == "__main__":
    split = "dev" if "dev" in sys.argv else "test"
    majority = most_frequent_relations()
    models = train.fit(gold.gum_documents("train")) if "--all-genres" in sys.argv else classifier.models()
    with patch.object(classifier, "models", lambda: models):
        evaluate(f"GUM {split}", gold.gum_documents(split), majority)
        evaluate("TED-MDB", gold.ted_documents(), majority)
        evaluate_ambiguous("newstest2010" if split == "dev" else "newstest2011")
