"""Short cuts for models on which they were measured. Any other model takes none."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from docweft.engines.neural.family import read_json


class Beam(NamedTuple):
    size: int = 4
    length_penalty: float = 1.0


@dataclass(frozen=True)
class Decoding:
    long_beam: Beam = field(default_factory=Beam)
    long_from: int = 0
    """In input tokens. A narrow beam spoils headings and short commands, and saves little on them."""
    shortlists: Mapping[str, str] = field(default_factory=dict)
    """By target language, the file of the pieces that it needs."""

    def beam(self, tokens: int) -> Beam:
        return self.long_beam if tokens >= self.long_from else Beam()


MEASURED = {
    "google-t5/t5-small": Decoding(Beam(2, 2.5), 19, {"fr": "t5-small.fr.bits", "de": "t5-small.de.bits"})
}


def shortlist_path(folder: Path, language: str) -> Path:
    return folder / f"vmap.{language}.txt"


def write_shortlists(model: str, folder: Path) -> None:
    """As CTranslate2's vocabulary maps: the output layer then skips other languages' pieces.

    A file has one bit a piece. The source's pieces are allowed too, in any case, so that names can be copied.
    """
    for language, name in MEASURED.get(model, Decoding()).shortlists.items():
        pieces = read_json(folder / "shared_vocabulary.json")
        bits = int.from_bytes((files(__package__) / "shortlists" / name).read_bytes(), "little")
        always: list[str] = []
        alike: dict[str, list[str]] = defaultdict(list)
        for number, piece in enumerate(pieces):
            (always if bits >> number & 1 else alike[_folded(piece)]).append(piece)
        allowed = {"": always} | {piece: alike[_folded(piece)] for piece in pieces}
        lines = (f"{piece}\t{' '.join(targets)}\n" for piece, targets in allowed.items() if targets)
        shortlist_path(folder, language).write_text("".join(lines), encoding="utf-8", newline="\n")


def _folded(piece: str) -> str:
    return piece.removeprefix("▁").lower()
