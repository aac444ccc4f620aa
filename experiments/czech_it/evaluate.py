"""Novák et al.'s table 2, on derived classes.

    python -m experiments.czech_it.evaluate [TEST SET] [--sample]

Needs a Czech spaCy pipeline in DOCWEFT_TAGGER_CS. `--sample` prints derived labels to be judged.
"""

import sys
from collections import Counter

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks import corpora
from docweft.discourse.it.features import GROUPS, PAPER_GROUPS
from experiments.czech_it.corpus import TRAINING_SETS, read_examples
from experiments.czech_it.train import FREEDOM, count, training_rows

FEATURE_SETS = {"paper": PAPER_GROUPS[:-1], "with coreference": PAPER_GROUPS, "with words": GROUPS}
CLASSIFIERS = {
    "online one-against-all": SGDClassifier(
        loss="log_loss", alpha=1e-3, max_iter=20, tol=None, random_state=0
    ),
    "maximum entropy": LogisticRegression(C=FREEDOM, max_iter=300),
    **{f"{k} nearest neighbours": KNeighborsClassifier(k) for k in (1, 3, 5, 10)},
    "decision tree": DecisionTreeClassifier(random_state=0),
    **{
        f"SVM, {kernel}": SVC(kernel=kernel, C=FREEDOM if kernel == "linear" else 1)
        for kernel in ("linear", "poly", "rbf")
    },
}


def only(rows, groups):
    return [{name: value for name, value in row.items() if name.split()[0] in groups} for row in rows]


def main(test_set="newstest2011", *flags):
    corpora.keep_annotations()
    everything = [read_examples(stems) for stems in (TRAINING_SETS, [f"wmt-newstest/{test_set}"])]
    train, test = ([one for one in examples if one.label] for examples in everything)
    for examples in everything:
        print(len(examples), dict(Counter(one.label for one in examples)))
    if "--sample" in flags:
        for instance, pair, label in test[:: len(test) // 50][:50]:
            at = instance.mention.token.i
            print(label, "|", pair.source[:at], "[it]", pair.source[at + 1 : at + 12], "|", pair.target)
    counts, labels = count(train), [[one.label for one in examples] for examples in (train, test)]
    rows = training_rows(train), [one.instance.with_counts(counts) for one in test]
    [(majority, _)] = Counter(labels[0]).most_common(1)
    print(f"{'':24}", *(f"{name:>17}" for name in FEATURE_SETS))
    print(f"{'majority class':24} {100 * labels[1].count(majority) / len(test):17.1f}")
    inputs = []
    for groups in FEATURE_SETS.values():
        vectoriser = DictVectorizer().fit(only(rows[0], groups))
        matrices = [vectoriser.transform(only(side, groups)) for side in rows]
        for matrix in matrices:  # scikit-learn's SVM and trees take 32-bit indices only
            matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
        inputs.append(matrices)
    for name, classifier in CLASSIFIERS.items():
        scores = (classifier.fit(seen, labels[0]).score(unseen, labels[1]) for seen, unseen in inputs)
        print(f"{name:24}", *(f"{100 * score:17.1f}" for score in scores))


if __name__ == "__main__":
    main(*sys.argv[1:])
