"""What differs between kinds of checkpoint: how they are converted, and how they read and write text."""

import json
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from docweft.document import LanguagePair
from docweft.errors import ModelError

CHECKPOINT_CONFIG = "checkpoint.json"
"""The checkpoint's own config.json, kept beside CTranslate2's."""


class Family(ABC):
    """A converted model's tokeniser, set to one language pair. Raises if the model lacks the pair."""

    unknown = "<unk>"
    end = "</s>"
    target_start: tuple[str, ...] = ()
    """Tokens that every translation is made to begin with."""

    def __init__(self, name: str, folder: Path, languages: LanguagePair) -> None:
        self.config = read_json(folder / CHECKPOINT_CONFIG)
        self.longest: int = self.config.get("max_position_embeddings") or 512
        depths = (self.config.get(key) for key in ("decoder_layers", "num_decoder_layers", "num_layers"))
        self.decoder_size: int = next(filter(None, depths), 6) * self.config.get("d_model", 512)
        self._lacks_pair = f"{name} does not translate {languages.source} to {languages.target}"

    def refuse(self, reason: str) -> ModelError:
        return ModelError(f"{self._lacks_pair}; {reason}")

    @staticmethod
    @abstractmethod
    def convert(checkpoint: Path, folder: Path) -> None:
        """Write the int8 model and whatever the tokeniser needs."""

    @abstractmethod
    def source_tokens(self, text: str) -> list[str]:
        """The whole input for one sentence, with task prefix and end token."""

    @abstractmethod
    def target_tokens(self, text: str) -> list[str]: ...

    def can_read(self, text: str) -> bool:
        return self.can_write(text)

    def can_write(self, text: str) -> bool:
        return self.unknown not in self.target_tokens(text)


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot read {path}: {error}") from error
