"""Reads a Docent configuration: the start, the operations, the search and the weights."""

from collections import Counter
from math import inf
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from docweft.document import LanguagePair
from docweft.engines.phrase.configuration import Configuration, Start
from docweft.engines.phrase.docent_models import DocentModels
from docweft.engines.phrase.parameters import Parameters, count, number, truth
from docweft.engines.phrase.text import TextProcessor
from docweft.errors import ModelError
from docweft.search.problem import RULE_WEIGHT
from docweft.search.settings import (
    AartsLaarhoven,
    GeometricDecay,
    HillClimbing,
    LocalBeam,
    Operation,
    OperationName,
    Schedule,
    Settings,
)

_CHILDREN = {
    "docent": ("random", "state-generator", "search", "models", "weights"),
    "state-generator": ("initial-state", "operation"),
    "models": ("model",),
    "weights": ("weight",),
}
_OPERATIONS: dict[str, tuple[OperationName, str | None]] = {
    "change-phrase-translation": ("change", None),
    "swap-phrases": ("swap", "swap-distance-decay"),
    "resegment": ("resegment", "phrase-resegmentation-decay"),
    "permute-phrases": ("permute", "phrase-permutation-decay"),
    "linearise-phrases": ("linearise", "phrase-linearisation-decay"),
    "move-phrases": ("move", "block-size-decay"),
    "rebuild-phrases": ("rebuild", "phrase-rebuilding-decay"),
    "unify-translations": ("unify", None),
}


def read_docent_xml(path: Path, languages: LanguagePair) -> Configuration:
    root = _root(path)
    operations = tuple(
        _operation(_parameters(path, one)) for one in root.iterfind("state-generator/operation")
    )
    if not operations:
        raise ModelError(f"{path} needs an <operation>")
    start = _start(_parameters(path, _only(path, root, "state-generator/initial-state")))
    settings = _settings(_parameters(path, _only(path, root, "search")), operations)
    seed = Parameters(path, "<random>", [("seed", (root.findtext("random") or "").strip() or "0")]).take(
        "seed", count
    )
    models = DocentModels(
        path,
        [_parameters(path, one) for one in root.iterfind("models/model")],
        Counter(one.get("model", "") for one in root.iter("weight")),
    )
    weights = _weights(path, root, models)
    table, recipes = models.load()
    return Configuration(
        files=(path, *models.files),
        text=TextProcessor(languages, tokenised=True),
        table=table,
        table_limit=models.table_limit or None,
        table_weights=models.table_weights,
        recipes=recipes,
        weights=weights,
        fixed=frozenset(models.fixed | {name for name, weight in weights.items() if weight > RULE_WEIGHT}),
        search=settings,
        start=start,
        seed=seed,
    )


def _root(path: Path) -> Element:
    try:
        root = ElementTree.parse(path).getroot()
    except (OSError, ElementTree.ParseError) as error:
        raise ModelError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    if root.tag != "docent":
        raise ModelError(f"{path} is not a Docent configuration: its root is <{root.tag}>")
    for parent in root.iter():
        for child in parent:
            if child.tag not in _CHILDREN.get(parent.tag, ("p",)):
                raise ModelError(f"{path}: <{child.tag}> in <{parent.tag}> is not supported")
    return root


def _only(path: Path, root: Element, place: str) -> Element:
    if len(found := root.findall(place)) != 1:
        raise ModelError(f"{path} needs exactly one <{place.rpartition('/')[2]}>")
    return found[0]


def _parameters(path: Path, element: Element) -> Parameters:
    owner = f"the {element.tag} {element.get('type') or element.get('algorithm') or ''}"
    own = ((child.get("name", ""), child.text or "") for child in element)
    return Parameters(path, owner.strip(), [*element.attrib.items(), *own])


def _operation(parameters: Parameters) -> Operation:
    name, decay = _OPERATIONS[parameters.choice("type", _OPERATIONS)]
    decays = {"decay": parameters.take(decay, number)} if decay else {}
    if name == "move":
        decays["right_decay"] = parameters.take("right-distance-decay", number)
        decays["left_decay"] = parameters.take("left-distance-decay", number)
        decays["right_preference"] = parameters.take("right-move-preference", number, 0.5)
    operation = Operation(name, parameters.take("weight", number), **decays)
    parameters.finish()
    return operation


def _start(parameters: Parameters) -> Start:
    kind = parameters.choice("type", ["monotonic", "beam-search", "testset"])
    start: Start = (
        parameters.path("file") if kind == "testset" else "random" if kind == "monotonic" else "beam"
    )
    # Docent once ran Moses with this file, which had to describe the same models.
    parameters.finish(without_effect=["ini"] if kind == "beam-search" else [])
    return start


def _settings(parameters: Parameters, operations: tuple[Operation, ...]) -> Settings:
    settings = Settings(
        operations,
        _schedule(parameters),
        max_steps=parameters.take("max-steps", count),
        target_score=parameters.take("target-score", number, inf),
        guided=False,
    )
    parameters.finish()
    return settings


def _schedule(parameters: Parameters) -> Schedule:
    take = parameters.take
    if parameters.choice("algorithm", ["simulated-annealing", "local-beam-search"]) == "local-beam-search":
        return LocalBeam(take("beam-size", count), take("max-rejected", count))
    kind = parameters.choice("schedule", ["hill-climbing", "geometric-decay", "aarts-laarhoven"])
    if kind == "hill-climbing":
        return HillClimbing(take(f"{kind}:max-rejected", count, 1000))
    if kind == "geometric-decay":
        return GeometricDecay(
            take(f"{kind}:start-temperature", number),
            take(f"{kind}:decay-factor", number),
            take(f"{kind}:step-on-acceptance", truth, False),
        )
    usual = AartsLaarhoven()
    return AartsLaarhoven(
        take(f"{kind}:delta", number, usual.delta),
        take(f"{kind}:epsilon", number, usual.epsilon),
        take(f"{kind}:initial-acceptance-ratio", number, usual.initial_acceptance),
        take(f"{kind}:chain-length", count, usual.chain_length),
        take(f"{kind}:init-steps", count, usual.warm_up),
        take(f"{kind}:moving-avg-window", count, usual.window),
    )


def _weights(path: Path, root: Element, models: DocentModels) -> dict[str, float]:
    pairs = (
        (f"{one.get('model')}, score {one.get('score', '0')}", one.text or "") for one in root.iter("weight")
    )
    given = Parameters(path, "<weights>", pairs)
    weights = {
        name: given.take(f"{model}, score {index}", number)
        for model, names in models.value_names.items()
        for index, name in enumerate(names)
    }
    given.finish()
    return weights
