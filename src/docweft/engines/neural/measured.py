"""Short cuts for models on which they were measured. Any other model takes none."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from docweft.engines.neural.family import read_json


@dataclass(frozen=True)
class Decoding:
    beam: int = 4
    length_penalty: float = 1.0
    shortlists: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By target language: a token that every input for it holds, and the file of the pieces that it needs."""


MEASURED = {
    "google-t5/t5-small": Decoding(
        beam=2,
        length_penalty=2.5,
        shortlists={"fr": ("▁French", "t5-small.fr.bits"), "de": ("▁German", "t5-small.de.bits")},
    )
}


def write_shortlists(model: str, folder: Path) -> None:
    """As CTranslate2's vocabulary map: the output layer then skips other languages' pieces.

    A file has one bit a piece. The source's pieces are allowed too, in any case, so that names can be copied.
    """
    if not (shortlists := MEASURED.get(model, Decoding()).shortlists):
        return
    pieces = read_json(folder / "shared_vocabulary.json")
    alike = defaultdict(list)
    for piece in pieces:
        alike[piece.removeprefix("▁").lower()].append(piece)
    allowed = {piece: list(group) for group in alike.values() for piece in group}
    for token, name in shortlists.values():
        bits = int.from_bytes((files(__package__) / "shortlists" / name).read_bytes(), "little")
        allowed[token] += (piece for number, piece in enumerate(pieces) if bits >> number & 1)
    lines = (f"{piece}\t{' '.join(targets)}\n" for piece, targets in allowed.items())
    (folder / "vmap.txt").write_text("".join(lines), encoding="utf-8", newline="\n")
