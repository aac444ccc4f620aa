"""Rebuilds the shipped tense classifiers: python -m experiments.tense.train"""

from benchmarks import corpora
from docweft.discourse.tense import classifier
from docweft.discourse.tense.english import verb_phrases
from docweft.training.maxent import fit_maxent
from experiments import parallel_text
from experiments.tense import data

# Chosen on newstest2010 and the Europarl dev set.
SETTINGS = {"penalty": 15, "vector_penalty": 0.07, "iterations": 150}
DIRECT_SETTINGS = {"penalty": 10, "vector_penalty": 0.3, "iterations": 100, "least_count": 6}
_ANY_TENSE = 4000
"""Lines added for the direct classifier, whose other lines all hold a past."""


def narrativity_model(**settings):
    found = [
        one
        for language in data.SIZES
        for one in data.narrativity_examples(data.training_lines(language), language)
    ]
    print(f"{len(found):,} simple pasts")
    instances, answers = [one.instance for one, _ in found], [[label] for _, label in found]
    return fit_maxent(instances, answers, **SETTINGS | settings)


def french_tense_model():
    europarl = parallel_text.lines("train-en-fr/europarl-2009-2010", "fr")
    others = corpora.spread([one for one in europarl if not data.likely_past(one)], _ANY_TENSE)
    found = list(data.examples(data.training_lines("fr") + others, "fr", verb_phrases))
    print(f"{len(found):,} finite verbs")
    return fit_maxent([one.instance for one in found], [[one.verb.tense] for one in found], **DIRECT_SETTINGS)


if __name__ == "__main__":
    narrativity_model().save(classifier.NARRATIVITY_MODEL)
    french_tense_model().save(classifier.FRENCH_TENSE_MODEL)
