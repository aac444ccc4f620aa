"""A classifier that was trained on a researcher's own labels, and its file."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo
from zlib import error as InflationError

from docweft.errors import InputError
from docweft.formats.content import read_bytes
from docweft.language.maxent import MaxEnt

KINDS = ("connectives", "narrativity", "it", "it-cs")
"""The labellers that can be trained."""
LABELS, USES = "labels", "uses"
"""A classifier's models. The second tells connectives from other uses of their words."""

_FORMAT, _HEADER = 1, "classifier.json"


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    kind: str
    models: Mapping[str, MaxEnt]
    senses: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each connective that it has seen, the labels that it had."""

    @property
    def model(self) -> MaxEnt:
        return self.models[LABELS]

    @cached_property
    def data(self) -> bytes:
        """Its file."""
        header = {"format": _FORMAT, "kind": self.kind, "models": list(self.models), "senses": self.senses}
        with ZipFile(whole := BytesIO(), "w") as archive:
            archive.writestr(ZipInfo(_HEADER), json.dumps(header, ensure_ascii=False))
            for name, model in self.models.items():
                model.save(part := BytesIO())
                archive.writestr(ZipInfo(f"{name}.npz"), part.getvalue())
        return whole.getvalue()

    def __repr__(self) -> str:
        """An output is brought up to date when the text of its settings changes."""
        return f"Classifier({self.kind}, {hashlib.sha256(self.data).hexdigest()})"


def read_classifiers(paths: Iterable[Path]) -> tuple[Classifier, ...]:
    classifiers: dict[str, Classifier] = {}
    for path in paths:
        one = _read(path)
        if classifiers.setdefault(one.kind, one) is not one:
            raise InputError(f"{path} is a second classifier for {one.kind}; give one of each kind")
    return tuple(classifiers.values())


def of_kind(classifiers: Iterable[Classifier], kind: str) -> Classifier | None:
    return next((one for one in classifiers if one.kind == kind), None)


def meanings(classifier: Classifier, known: Sequence[str]) -> dict[str, str]:
    """Each of its labels as one of those that a phenomenon can act on, whatever its case and hyphens."""
    spellings = {letters(name): name for name in known}
    if strange := [label for label in classifier.model.classes if letters(label) not in spellings]:
        raise InputError(
            f"the classifier for {classifier.kind} has the label {strange[0]!r}, which only `label` can use; "
            f"a translation can follow {', '.join(known)}"
        )
    return {label: spellings[letters(label)] for label in classifier.model.classes}


def renamed(chances: Mapping[str, float], names: Mapping[str, str]) -> dict[str, float]:
    """Labels that get one name add up."""
    result = dict.fromkeys((names[label] for label in chances), 0.0)
    for label, chance in chances.items():
        result[names[label]] += chance
    return result


def letters(label: str) -> str:
    return "".join(filter(str.isalnum, label.casefold()))


def _read(path: Path) -> Classifier:
    try:
        with ZipFile(BytesIO(read_bytes(path))) as archive:
            header = json.loads(archive.read(_HEADER))
            if header["format"] != _FORMAT or header["kind"] not in KINDS:
                raise InputError(f"{path} is a classifier of a later docweft")
            names = dict.fromkeys([LABELS, *header["models"]])
            models = {name: MaxEnt.load(BytesIO(archive.read(f"{name}.npz"))) for name in names}
            return Classifier(header["kind"], models, dict(header["senses"]))
    except (BadZipFile, InflationError, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not a classifier from `docweft train --with`") from error
