"""Tables 1 and 2 of Meyer, Grisot and Popescu-Belis (2013): python -m experiments.tense.evaluate

The labels stand in for theirs: they come from the tense of the aligned verb in the human translation.
"""

import tempfile
from collections import Counter
from pathlib import Path

import pycrfsuite
from sklearn.metrics import accuracy_score, cohen_kappa_score, confusion_matrix, f1_score

from benchmarks import corpora
from docweft.discourse.tense import classifier
from docweft.discourse.tense.classifier import NARRATIVE, NON_NARRATIVE
from docweft.discourse.tense.english import verb_phrases
from docweft.language.maxent import MaxEnt
from experiments import parallel_text
from experiments.tense import data

TESTS = (
    ("europarl-enfr-heldout/test", "fr"),
    ("wmt-newstest/newstest2011", "fr"),
    ("wmt-newstest/newstest2011", "es"),
)
_CRF_LINES = 6000


def agreement(gold, guessed):
    return f"accuracy {accuracy_score(gold, guessed):.3f}, kappa {cohen_kappa_score(gold, guessed):.3f}"


def narrativity_row(name, gold, guessed):
    matrix = confusion_matrix(gold, guessed, labels=[NARRATIVE, NON_NARRATIVE]).tolist()
    f1 = f1_score(gold, guessed, average="macro")
    print(f"  {name}: {agreement(gold, guessed)}, mean F1 {f1:.3f}, {matrix}")


def best(model, examples):
    return [model.classes[n] for n in model.probabilities([one.instance for one in examples]).argmax(axis=1)]


def sequences(examples, with_features):
    """Each sentence's simple pasts as one sequence. The paper's CRF sees only the two tags before a verb."""
    sentences = {}
    for one, label in examples:
        first = one.phrase.verbs[0]
        tags = [word.tag_ for word in first.doc[max(first.i - 2, 0) : first.i]]
        features = list(one.instance.features) if with_features else ["bias", f"1={tags[-1:]}", f"2={tags}"]
        items = sentences.setdefault(first.doc, ([], []))
        items[0].append(features)
        items[1].append(label)
    return sentences.values()


def trained_crf(examples, with_features, folder):
    trainer = pycrfsuite.Trainer(params={"c2": 3, "max_iterations": 60, "feature.minfreq": 2}, verbose=False)
    for sequence in sequences(examples, with_features):
        trainer.append(*sequence)
    trainer.train(path := str(Path(folder, f"{with_features}.crf")))
    tagger = pycrfsuite.Tagger()
    tagger.open(path)
    return tagger


def main(folder):
    training = data.narrativity_examples(corpora.spread(data.training_lines("fr"), _CRF_LINES), "fr")
    crfs = {with_features: trained_crf(training, with_features, folder) for with_features in (False, True)}
    narrativity, direct = map(MaxEnt.load, (classifier.NARRATIVITY_MODEL, classifier.FRENCH_TENSE_MODEL))
    for stem, language in TESTS:
        lines = parallel_text.lines(stem, language)
        examples = data.narrativity_examples(data.with_a_simple_past(lines), language)
        gold = [label for _, label in examples]
        print(
            f"{stem}, {language}: {len(gold)} simple pasts, {gold.count(NARRATIVE) / len(gold):.3f} narrative"
        )
        narrativity_row("MaxEnt", gold, best(narrativity, [one for one, _ in examples]))
        if language == "fr":
            for with_features, crf in crfs.items():
                items, labels = zip(*sequences(examples, with_features), strict=True)
                guessed = [label for sequence in items for label in crf.tag(sequence)]
                name = "CRF, named features" if with_features else "CRF, two tags"
                narrativity_row(name, [label for each in labels for label in each], guessed)
            verbs = list(data.examples(corpora.spread(lines, 1500), "fr", verb_phrases))
            tenses = [one.verb.tense for one in verbs]
            [(_, most)] = Counter(tenses).most_common(1)
            print(
                f"  French tense of {len(verbs)} finite verbs: {agreement(tenses, best(direct, verbs))}",
                end="",
            )
            print(f"; always the present {most / len(verbs):.3f}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
