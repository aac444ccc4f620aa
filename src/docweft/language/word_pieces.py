"""XLM-RoBERTa's tokeniser, which the word aligner and the judge share."""

from functools import cache
from pathlib import Path
from threading import Lock

from sentencepiece import SentencePieceProcessor

PIECES_FILE = "sentencepiece.bpe.model"
START, END, UNKNOWN = 0, 2, 3
_parsing = Lock()


def load_pieces(folder: Path) -> SentencePieceProcessor:
    with _parsing:  # the two models load at the same time, and would each parse it
        return _parsed((folder / PIECES_FILE).read_bytes())


def model_ids(pieces: list[int]) -> list[int]:
    """They are SentencePiece's plus one, but for the unknown piece."""
    return [piece + 1 if piece else UNKNOWN for piece in pieces]


@cache
def _parsed(content: bytes) -> SentencePieceProcessor:
    return SentencePieceProcessor(model_proto=content)
