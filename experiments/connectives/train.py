"""Rebuilds the shipped connective classifiers: python -m experiments.connectives.train"""

import tomllib
from pathlib import Path

from docweft.discourse.connectives import classifier, english
from docweft.discourse.connectives.features import sense_instance
from docweft.discourse.connectives.senses import relation
from docweft.training.maxent import fit_maxent
from experiments.connectives import gold, projection

# Chosen on GUM's dev documents, and on senses projected from newstest2010 and the Europarl dev set.
USE_SETTINGS = {"penalty": 10, "vector_penalty": 0.25}
SENSE_SETTINGS = {"penalty": 10, "vector_penalty": 0.2, "iterations": 120}
PROJECTED_IMPORTANCE, EVERYDAY_IMPORTANCE = 0.4, 3.0


def gum_examples(documents):
    uses, senses = [], []
    for document in documents:
        possible = [one for n, doc in enumerate(document.text.docs) for one in english.candidates(n, doc)]
        answers = [document.senses.get(gold.key(one)) for one in possible]
        uses += [
            (instance, [classifier.CONNECTIVE if answer else classifier.OTHER_USE])
            for instance, answer in zip(
                classifier.use_instances(document.text, possible), answers, strict=True
            )
        ]
        real = [one for one, answer in zip(possible, answers, strict=True) if answer]
        for one, instance in zip(real, classifier.sense_instances(document.text, real), strict=True):
            answer = document.senses[gold.key(one)]
            right = [sense for sense in instance.candidates if sense in answer] or [
                sense for sense in instance.candidates if relation(sense) in map(relation, answer)
            ]
            if right and len(instance.candidates) > 1:
                senses.append((instance, right, 1.0))
    return uses, senses


def everyday_lines():
    written = tomllib.loads(Path(__file__).with_name("everyday.toml").read_text(encoding="utf-8"))
    return [
        (sentence, form, [sense for sense in english.possible_senses()[form] if relation(sense) == name])
        for form, relations in written.items()
        for name, sentences in relations.items()
        for sentence in sentences.splitlines()
    ]


def sentence_examples(lines, importance, use_model):
    text = gold.source_text([source for source, _, _ in lines])
    found = [
        (one, senses)
        for number, (_, form, senses) in enumerate(lines)
        for one in english.candidates(number, text.docs[number])
        if one.form.replace("whilst", "while") == form
    ]
    uses = use_model.distributions(classifier.use_instances(text, [one for one, _ in found]))
    vectors = text.vectors(range(len(lines)))
    return [
        (sense_instance(one, vectors[one.sentence], None), senses, importance)
        for (one, senses), use in zip(found, uses, strict=True)
        if use.get(classifier.CONNECTIVE, 0) >= classifier.THRESHOLD
    ]


def fit(documents):
    uses, senses = gum_examples(documents)
    use_model = fit_maxent(*zip(*uses, strict=True), **USE_SETTINGS)
    more = sentence_examples(projection.projected(), PROJECTED_IMPORTANCE, use_model)
    print(f"{len(uses):,} candidates; {len(senses):,} gold and {len(more):,} projected senses")
    more += sentence_examples(everyday_lines(), EVERYDAY_IMPORTANCE, use_model)
    instances, answers, importance = zip(*senses, *more, strict=True)
    return use_model, fit_maxent(instances, answers, importance=importance, **SENSE_SETTINGS)


if __name__ == "__main__":
    use_model, sense_model = fit(gold.gum_documents("train", shippable=True))
    use_model.save(classifier.USE_MODEL)
    sense_model.save(classifier.SENSE_MODEL)
