"""Fetches files from the Hugging Face hub, through its own cache."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from docweft.errors import ModelError

logger = logging.getLogger(__name__)

WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")


class ModelRefusedError(ModelError):
    """The hub answered, and has no such model for this user."""


def fetch_model(repository: str, patterns: Sequence[str]) -> Path:
    """A folder with the model's weights and its files that match `patterns`."""
    from huggingface_hub import model_info, snapshot_download

    with _explained(repository):
        names = [file.rfilename for file in model_info(repository, timeout=30).siblings or ()]
        weights = [name for name in WEIGHT_FILES if name in names][:1] or ["*.safetensors*"]
        logger.info("downloading %s (first use only)", repository)
        return Path(snapshot_download(repository, allow_patterns=[*patterns, *weights]))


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
        raise ModelError(
            f"cannot download {repository}; the first use needs a network connection ({error})"
        ) from error
