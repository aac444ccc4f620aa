"""Reads a `moses.ini` of Moses 2.1 or later."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, cast

from docweft.document import LanguagePair
from docweft.engines.phrase import features
from docweft.engines.phrase.arpa import read_arpa
from docweft.engines.phrase.beam.settings import BeamSettings
from docweft.engines.phrase.configuration import Configuration
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.moses_table import read_moses_table
from docweft.engines.phrase.parameters import Parameters, count, distortion_limit, number, truth
from docweft.engines.phrase.text import TextProcessor
from docweft.engines.phrase.text_files import reading
from docweft.errors import ModelError

_TABLE, _REORDERING = "PhraseDictionaryMemory", "LexicalReordering"
_LANGUAGE_MODELS = ("KENLM", "SRILM", "IRSTLM")
_KINDS = (
    _TABLE,
    _REORDERING,
    *_LANGUAGE_MODELS,
    "Distortion",
    "WordPenalty",
    "PhrasePenalty",
    "UnknownWordPenalty",
)
_REORDERING_TYPES = tuple(
    f"{kind}msd-bidirectional-fe{ending}" for kind in ("wbe-", "phrase-", "") for ending in ("-allff", "")
)
_UNKNOWN_WORD_COST = 100


def read_moses_ini(path: Path, languages: LanguagePair) -> Configuration:
    sections = _sections(path)
    if "feature" not in sections:
        raise ModelError(f"{path} is not a moses.ini of Moses 2.1 or later: it has no [feature] section")
    models, given = _Models(path, sections.pop("feature")), sections.pop("weight", [])
    settings = Parameters(
        path, "the configuration", ((name, " ".join(rows)) for name, rows in sections.items())
    )
    settings.choice("input-factors", ["0"])
    settings.choice("mapping", ["0 T 0", "T 0"])
    settings.choice("inputtype", ["0"])
    # Cube pruning is another way to the same translations; its pop limit says how hard to try.
    is_cube = settings.choice("search-algorithm", ["0", "1"]) == "1"
    stack, pops = settings.take("stack", count, 200), settings.take("cube-pruning-pop-limit", count, 1000)
    beam = BeamSettings(
        max(pops // 10, 20) if is_cube else stack, settings.take("beam-threshold", number, 1e-5)
    )
    limit = settings.take("distortion-limit", distortion_limit, None)
    markup = settings.choice("xml-input", ["exclusive", "inclusive"])
    settings.finish(without_effect=("threads", "verbose", "v"))

    weights = dict(_weights(path, given, models))
    recipes = tuple(models.recipes(limit))
    table = read_moses_table(models.table_path, models.reordering_path)
    if table.score_count != models.score_count:
        raise ModelError(
            f"{models.table_path} has {table.score_count} scores, but {path} says {models.score_count}"
        )
    return Configuration(
        files=(path, *models.files),
        text=TextProcessor(languages, tokenised=True),
        table=table,
        table_limit=models.table_limit or None,
        table_weights=tuple(weights[name] for name in models.value_names(models.table_name)),
        recipes=recipes,
        weights=weights,
        fixed=frozenset(name for model in models.fixed for name in models.value_names(model)),
        beam=beam,
        markup=cast(Literal["exclusive", "inclusive"], markup),
    )


def _sections(path: Path) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    rows: list[str] | None = None
    with reading(path, "a moses.ini") as file:
        for line in file:
            line = line.partition("#")[0].strip()
            if line.startswith("[") and line.endswith("]"):
                rows = sections.setdefault(line[1:-1].strip(), [])
            elif line and rows is None:
                raise ValueError("it does not begin with a [section]")
            elif line and rows is not None:
                rows.append(" ".join(line.split()))
    return sections


class _Models:
    """The [feature] section. All of it is checked before any model file is read."""

    def __init__(self, path: Path, lines: list[str]) -> None:
        self.kinds: dict[str, str] = {}
        self.fixed: set[str] = set()
        self.files: list[Path] = []
        self.reordering_path: Path | None = None
        self._language_models: dict[str, Path] = {}
        seen = Counter[str]()
        for kind, *settings in map(str.split, lines):
            if kind not in _KINDS:
                raise ModelError(f"{path}: the feature {kind} is not supported; use {', '.join(_KINDS)}")
            if seen[kind] and kind not in _LANGUAGE_MODELS:
                raise ModelError(f"{path}: a second {kind} is not supported")
            parameters = Parameters(path, kind, (setting.partition("=")[::2] for setting in settings))
            self._read(parameters.take("name", str, f"{kind}{seen[kind]}"), kind, parameters)
            seen[kind] += 1
        if not seen[_TABLE]:
            raise ModelError(f"{path} needs a {_TABLE} feature")

    def _read(self, name: str, kind: str, parameters: Parameters) -> None:
        if name in self.kinds:
            raise parameters.error(f"has the name {name}, which is taken")
        self.kinds[name] = kind
        if not parameters.take("tuneable", truth, kind != "UnknownWordPenalty"):
            self.fixed.add(name)
        for factor in ("factor", "input-factor", "output-factor"):
            parameters.choice(factor, ["0"])
        if kind in (_TABLE, _REORDERING, *_LANGUAGE_MODELS):
            self.files.append(parameters.path("path"))
        if kind == _TABLE:
            self.table_name, self.table_path = name, self.files[-1]
            self.score_count = parameters.take("num-features", count)
            self.table_limit = parameters.take("table-limit", count, 20)
        elif kind == _REORDERING:
            self.reordering_path = self.files[-1]
            parameters.choice("type", _REORDERING_TYPES)
            parameters.choice("num-features", ["6"])
        elif kind in _LANGUAGE_MODELS:
            self._language_models[name] = self.files[-1]
            parameters.choice("num-features", ["1"])
        # Like KenLM, the engine takes the order from the file.
        parameters.finish(without_effect=("order", "lazyken", "load"))

    def value_names(self, name: str) -> tuple[str, ...]:
        size = {_TABLE: self.score_count, _REORDERING: 6}.get(self.kinds[name])
        return features.numbered(name, size) if size else (name,)

    def recipes(self, limit: int | None) -> Iterator[Recipe]:
        for name, kind in self.kinds.items():
            if kind == _TABLE:
                yield features.table_scores(name, self.score_count)
            elif kind == "Distortion":
                yield features.distortion(name, limit)
            elif kind == "UnknownWordPenalty":
                yield features.unknown_word_penalty(name, _UNKNOWN_WORD_COST)
            elif kind in _LANGUAGE_MODELS:
                yield features.language_model(name, read_arpa(self._language_models[name]))
            else:
                plain = {"WordPenalty": features.word_penalty, "PhrasePenalty": features.phrase_penalty}
                yield plain.get(kind, features.reordering)(name)


def _weights(path: Path, lines: list[str], models: _Models) -> Iterator[tuple[str, float]]:
    if "Distortion" not in models.kinds.values():
        raise ModelError(f"{path} needs a Distortion feature")
    pairs = (line.partition("=")[::2] for line in lines)
    given = Parameters(path, "[weight]", ((name.strip(), values) for name, values in pairs))
    for model, kind in models.kinds.items():
        names = models.value_names(model)
        if kind == "UnknownWordPenalty" and not given.has(model):
            yield model, 1.0
            continue
        values = given.take(model, lambda text: list(map(number, text.split())))
        if len(values) != len(names):
            raise given.error(f"gives {model} {len(values)} weights, not {len(names)}")
        yield from zip(names, values, strict=True)
    given.finish()
