"""Asks the judge which of a word's forms fits its place, at a fraction of the cost of a margin."""

from collections.abc import Sequence
from typing import NamedTuple

from docweft.language.judge.margins import Model, Question, answers, piece_questions
from docweft.language.judge.model import MASK, masked_model

Pieces = tuple[int, ...]

_REACH = 8
"""In pieces, each way."""
_CLOSING_MARKS = frozenset(",.;:!?)")


class Blank(NamedTuple):
    """A place among words, any of which may be hidden as None, and the forms that could fill it."""

    words: Sequence[str | None]
    place: int
    forms: Sequence[str]


def form_scores(blanks: Sequence[Blank], language: str, model: Model | None = None) -> list[list[float]]:
    """The log-probability of each form, given the pieces that all begin with."""
    if not blanks:
        return []
    model = model or masked_model()
    asked = []
    for words, place, forms in blanks:
        left = _joined(words[max(place - _REACH, 0) : place], model)[-_REACH:]
        right = _joined(words[place + 1 : place + 1 + _REACH], model)[:_REACH]
        spelt = [_pieces(form, model) for form in forms]
        stem = min(_shared(spelt), min(map(len, spelt)) - 1)
        asked += [piece_questions(left, own, right, stem) for own in spelt]
    totals = iter(map(sum, _answers(asked, language, model)))
    return [[next(totals) for _ in blank.forms] for blank in blanks]


def _shared(words: list[Pieces]) -> int:
    columns = enumerate(zip(*words, strict=False))
    return next((at for at, column in columns if len(set(column)) > 1), min(map(len, words)))


def _answers(asked: list[list[Question]], language: str, model: Model) -> list[list[float]]:
    known = answers(asked, language, model)
    return [[known[question] for question in some] for some in asked]


def _pieces(word: str, model: Model) -> Pieces:
    if word in _CLOSING_MARKS:
        return tuple(model.pieces(f"x{word}")[1:])
    return tuple(model.pieces(word.replace("’", "'")))


def _joined(words: Sequence[str | None], model: Model) -> Pieces:
    return tuple(piece for word in words for piece in ((MASK,) if word is None else _pieces(word, model)))
