"""Fits a classifier to a researcher's labels, and tests it on those that it has not seen."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from docweft.discourse.classifiers import LABELS, Classifier
from docweft.errors import InputError
from docweft.language.maxent import Instance, MaxEnt
from docweft.runtime.progress import report
from docweft.training.confusion import Confusion
from docweft.training.label_examples import Example
from docweft.training.maxent import fit_maxent

_PENALTY, _VECTOR_PENALTY = 30.0, 1.0
"""Chosen on a few hundred labels each for connectives and narrativity."""


@dataclass(frozen=True)
class Evaluation:
    model: str
    """`labels`, or `uses` for the one that tells connectives from other uses of their words."""
    method: str
    confusion: Confusion
    majority: float
    """The accuracy of the most frequent label in training; for connectives, of each one's own."""
    folds: list[float]
    """Each one's accuracy."""


def fitted(kind: str, examples: Mapping[str, Sequence[Example]]) -> Classifier:
    if len({answer for one in examples[LABELS] for answer in one.answers}) < 2:
        raise InputError(f"a classifier needs two different labels for {kind} or more")
    models = {name: _fitted(own) for name, own in examples.items()}
    return Classifier(kind, models, _classes_by_form(examples[LABELS]) if kind == "connectives" else {})


def of_labelled_forms(examples: Mapping[str, Sequence[Example]]) -> dict[str, list[Example]]:
    """A researcher may have labelled only some of the connectives, and then says nothing of the others."""
    forms = {one.form for one in examples[LABELS]}
    return {name: [one for one in own if one.form in forms] for name, own in examples.items()}


def cross_validated(model: str, examples: Sequence[Example], folds: int) -> Evaluation:
    """Documents stay whole if there are enough, since their words repeat. Else sentences do."""
    by_document = len({one.document for one in examples}) >= folds
    unit = "document" if by_document else "sentence"
    groups = [
        list(own) for _, own in groupby(examples, lambda one: (one.document, by_document or one.sentence))
    ]
    if len(groups) < folds:
        raise InputError(f"{len(groups)} labelled sentences are too few for {folds} folds; see --folds")
    places = [number * folds // len(groups) for number, group in enumerate(groups) for _ in group]
    outcomes = []
    for fold in range(folds):
        report(f"Cross-validating the {model}", fold, folds)
        training = [one for one, place in zip(examples, places, strict=True) if place != fold]
        unseen = [one for one, place in zip(examples, places, strict=True) if place == fold]
        outcomes.append(_outcome(_fitted(training), training, unseen))
    report(f"Cross-validating the {model}", folds, folds)
    ours, majority = (Confusion(sum(each, Counter())) for each in zip(*outcomes, strict=True))
    accuracies = [Confusion(own).accuracy for own, _ in outcomes]
    return Evaluation(model, f"{folds}-fold cross-validation by {unit}", ours, majority.accuracy, accuracies)


def tested(name: str, model: MaxEnt, training: Sequence[Example], unseen: Sequence[Example]) -> Evaluation:
    ours, majority = map(Confusion, _outcome(model, training, unseen))
    return Evaluation(name, "the test set", ours, majority.accuracy, [])


def _fitted(examples: Sequence[Example]) -> MaxEnt:
    instances, answers = _instances(examples, examples), [one.answers for one in examples]
    # With few labels, a connective's usual sense says more than all else, and the rest must not drown it.
    priors = {one.form for one in examples}
    return fit_maxent(
        instances, answers, penalty=_PENALTY, vector_penalty=_VECTOR_PENALTY, priors=priors, iterations=120
    )


def _instances(examples: Sequence[Example], training: Sequence[Example]) -> list[Instance]:
    """A connective can have only the labels that it had in training."""
    classes = _classes_by_form(training)
    return [one.instance._replace(candidates=classes.get(one.form, ())) for one in examples]


def _classes_by_form(examples: Sequence[Example]) -> dict[str, list[str]]:
    """The most frequent first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for one in examples:
        counts[one.form].update(one.answers)
    return {form: [label for label, _ in own.most_common()] for form, own in counts.items()}


def _outcome(
    model: MaxEnt, training: Sequence[Example], unseen: Sequence[Example]
) -> tuple[Counter[tuple[str, str]], Counter[tuple[str, str]]]:
    """Pairs of a right and a guessed label: the model's, and the majority's."""
    instances = _instances(unseen, training)
    [(commonest, _)] = Counter(one.answers[0] for one in training).most_common(1)

    def counted(guesses: Sequence[str]) -> Counter[tuple[str, str]]:
        pairs = zip(unseen, guesses, strict=True)
        return Counter((guess if guess in one.answers else one.answers[0], guess) for one, guess in pairs)

    return (
        counted([model.classes[best] for best in model.probabilities(instances).argmax(axis=1)]),
        counted([next(iter(one.candidates), commonest) for one in instances]),
    )
