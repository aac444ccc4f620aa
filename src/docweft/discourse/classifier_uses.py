"""Whether the phenomena can follow a user's classifier, which is best known before any work is done."""

from docweft.discourse.classifiers import Classifier, meanings
from docweft.discourse.connectives.classifier import in_known_senses
from docweft.discourse.coverage import covered, covers
from docweft.discourse.it import features as czech
from docweft.discourse.tense import classifier as tense
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.language.coreference.features import KINDS

_USES = {
    "connectives": ("connectives.toml", ()),
    "narrativity": ("tense.toml", tense.CLASSES),
    "it": ("pronouns.toml", KINDS),
    "it-cs": ("it.py", czech.CLASSES),
}
"""The file of the languages that each kind serves, and its labels."""


def check_usable(classifier: Classifier, languages: LanguagePair) -> None:
    file, labels = _USES[classifier.kind]
    if not covers(languages, file):
        raise InputError(f"a classifier for {classifier.kind} is followed only {covered(file)}")
    if labels:
        meanings(classifier, labels)
    else:
        in_known_senses(classifier)
