"""Finds a checkpoint and converts it, once, into the user's cache."""

import hashlib
import logging
import shutil
from pathlib import Path
from urllib.parse import quote

from docweft.engines.neural.family import CHECKPOINT_CONFIG, Family, read_json
from docweft.engines.neural.marian import Marian
from docweft.engines.neural.multilingual import Multilingual
from docweft.engines.neural.t5 import T5
from docweft.errors import ModelError
from docweft.runtime.cache import built_once, cache_folder
from docweft.runtime.hub import MODEL_CARD, fetch_model, note_origin

logger = logging.getLogger(__name__)

_FAMILIES: dict[str, type[Family]] = {
    "t5": T5,
    "marian": Marian,
    "m2m_100": Multilingual,
    "mbart": Multilingual,
}
_FOLDER = "engines-v2"
_FILES = ("*.json", "*.model", "*.spm", MODEL_CARD)


def converted(model: str) -> tuple[type[Family], Path]:
    """The family and the converted folder of a hub model or a local checkpoint."""

    def convert(folder: Path) -> None:
        checkpoint = Path(model) if Path(model).is_dir() else fetch_model(model, _FILES)
        family = _family(checkpoint / "config.json")
        logger.info("converting %s to int8 (first use only)", model)
        try:
            family.convert(checkpoint, folder)
        except FileNotFoundError as error:
            raise ModelError(f"{model} lacks {Path(error.filename).name}") from error
        except (KeyError, ValueError) as error:
            raise ModelError(f"cannot convert {model}: {error!r}") from error
        note_origin(model, checkpoint, folder)
        shutil.copyfile(checkpoint / "config.json", folder / CHECKPOINT_CONFIG)

    folder = built_once(_cache_name(model), convert)
    return _family(folder / CHECKPOINT_CONFIG), folder


def is_converted(model: str) -> bool:
    return (cache_folder() / _cache_name(model)).is_dir()


def _cache_name(model: str) -> str:
    path = Path(model)
    if not path.is_dir():
        return f"{_FOLDER}/{quote(model.replace('/', '--'), safe='')}"
    # A checkpoint that was trained further in place is another model.
    files = sorted((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in path.glob("*.*"))
    return f"{_FOLDER}/local-{hashlib.sha256(repr((str(path.resolve()), files)).encode()).hexdigest()[:16]}"


def _family(config: Path) -> type[Family]:
    kind = read_json(config).get("model_type")
    if kind not in _FAMILIES:
        raise ModelError(f"{config} describes a {kind} model; docweft runs {', '.join(_FAMILIES)}")
    return _FAMILIES[kind]
