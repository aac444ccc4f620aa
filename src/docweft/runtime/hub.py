"""Fetches files from the Hugging Face hub, through its own cache and with its own settings."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from docweft.errors import ModelError
from docweft.runtime.network import UnreachableError, check_online, unreachable

logger = logging.getLogger(__name__)

WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")
MODEL_CARD = "README.md"
ORIGIN = "origin.json"


class ModelRefusedError(ModelError):
    """The hub answered, and has no such model for this user."""


def fetch_model(repository: str, patterns: Sequence[str]) -> Path:
    """A folder with the model's weights and its files that match `patterns`."""
    from huggingface_hub import model_info, snapshot_download

    try:
        check_online(repository)
        with _explained(repository):
            names = [file.rfilename for file in model_info(repository, timeout=30).siblings or ()]
            weights = [name for name in WEIGHT_FILES if name in names][:1] or ["*.safetensors*"]
            logger.info("downloading %s (first use only)", repository)
            return Path(snapshot_download(repository, allow_patterns=[*patterns, *weights]))
    except (UnreachableError, ModelRefusedError):
        folder = in_hub_cache(repository)
        needed = [name for name in patterns if "*" not in name and name != MODEL_CARD]
        if not (folder and all((folder / name).is_file() for name in needed)):
            raise
        return folder


def in_hub_cache(repository: str) -> Path | None:
    """Where the hub's client keeps a model's weights, if any program has fetched them."""
    from huggingface_hub import try_to_load_from_cache

    paths = (
        try_to_load_from_cache(repository, name) for name in (*WEIGHT_FILES, "model.safetensors.index.json")
    )
    return next((Path(path).parent for path in paths if isinstance(path, str)), None)


def note_origin(model: str, checkpoint: Path, folder: Path) -> None:
    """Leaves the model's name, and the licence that its card states, with its converted form."""
    licence = None
    with suppress(OSError):
        card = (checkpoint / MODEL_CARD).read_text(encoding="utf-8", errors="replace")
        licence = re.search(r"^license: *['\"]?([\w.-]+)", card, re.MULTILINE)
    (folder / ORIGIN).write_text(
        json.dumps({"name": model, "licence": licence and licence[1]}), encoding="utf-8"
    )


@contextmanager
def _explained(repository: str) -> Iterator[None]:
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    try:
        yield
    except HFValidationError as error:
        raise ModelError(f"{repository!r} is neither a folder nor the name of a hub model") from error
    # The hub client passes on whatever its HTTP library raises, and has changed that library twice.
    except Exception as error:
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            raise ModelRefusedError(
                f"the Hugging Face hub has no model {repository}, or refuses it"
            ) from error
        raise unreachable(repository, error, "HF_ENDPOINT") from error
