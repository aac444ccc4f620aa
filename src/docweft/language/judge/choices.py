"""Asks the judge which of a word's forms fits its place, at a fraction of the cost of a margin."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp, inf, log
from typing import NamedTuple

from docweft.language.judge.margins import Model, Question, answers, piece_questions
from docweft.language.judge.model import MASK, Gap, masked_model

Pieces = tuple[int, ...]

_REACH = 8
"""In pieces, each way."""
_LONGEST_PASS = 64
"""In words."""
_PASSES = 2
_CLOSING_MARKS = frozenset(",.;:!?)")


class Blank(NamedTuple):
    """A place among words, any of which may be hidden as None, and the forms that could fill it."""

    words: Sequence[str | None]
    place: int
    forms: Sequence[str]


class _Fork(NamedTuple):
    """Where the pieces of a word and of some of its rivals part."""

    word: int
    shared: int
    own: Pieces
    """The word's next piece, if it has one."""
    rivals: Pieces
    may_end: bool
    """Whether a rival ends here."""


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


def rivals_leads(
    sentences: Sequence[tuple[Sequence[str], dict[int, list[str]]]], language: str, model: Model | None = None
) -> list[dict[int, float]]:
    """For each word that has other forms, roughly by how much the best of them beats it.

    A few passes serve a whole sentence: each hides many words, but never two neighbours.
    """
    if not any(rivals for _, rivals in sentences):
        return [{} for _ in sentences]
    model = model or masked_model()
    asked, places = [], []
    for number, (words, rivals) in enumerate(sentences):
        for start in range(0, len(words), _LONGEST_PASS):
            own = {at: _pieces(words[at], model) for at in range(len(words))[start : start + _LONGEST_PASS]}
            forks = [list(_forks(at, own[at], rivals[at], model)) for at in own if at in rivals]
            for hidden in _passes(forks):
                text: list[int] = []
                gaps = {}
                for at, pieces in own.items():
                    text += (*pieces[: hidden[at].shared], MASK) if at in hidden else pieces
                    gaps[at] = len(text) - 1
                for at, fork in hidden.items():
                    gap = Gap(tuple(text), gaps[at])
                    asked.append([(gap, piece) for piece in (*fork.own, *fork.rivals)])
                    places.append((number, fork))
    leads: list[dict[int, float]] = [{} for _ in sentences]
    for (number, fork), scores in zip(places, _answers(asked, language, model), strict=True):
        # To end here is as likely as all the endings are not.
        ended = log(max(1 - sum(map(exp, scores)), 1e-4))
        kept, *others = [ended] * (not fork.own) + scores + [ended] * fork.may_end
        leads[number][fork.word] = max(max(others) - kept, leads[number].get(fork.word, -inf))
    return leads


def _forks(at: int, own: Pieces, rivals: list[str], model: Model) -> Iterator[_Fork]:
    """The last first, since the ending is what agrees."""
    parting: dict[int, set[Pieces]] = defaultdict(set)
    for other in {_pieces(rival, model) for rival in rivals} - {own}:
        shared = _shared([own, other])
        parting[shared].add(other[shared : shared + 1])
    for shared, nexts in sorted(parting.items(), reverse=True):
        yield _Fork(at, shared, own[shared : shared + 1], sum(sorted(nexts), ()), () in nexts)


def _shared(words: list[Pieces]) -> int:
    columns = enumerate(zip(*words, strict=False))
    return next((at for at, column in columns if len(set(column)) > 1), min(map(len, words)))


def _passes(forks: list[list[_Fork]]) -> list[dict[int, _Fork]]:
    passes: list[dict[int, _Fork]] = [{} for _ in range(_PASSES)]
    for rank in range(2):
        for fork in (own[rank] for own in forks if len(own) > rank):
            near = (fork.word - 1, fork.word, fork.word + 1)
            if (free := next((one for one in passes if one.keys().isdisjoint(near)), None)) is not None:
                free[fork.word] = fork
    return list(filter(None, passes))


def _answers(asked: list[list[Question]], language: str, model: Model) -> list[list[float]]:
    known = answers(asked, language, model)
    return [[known[question] for question in some] for some in asked]


def _pieces(word: str, model: Model) -> Pieces:
    if word in _CLOSING_MARKS:
        return tuple(model.pieces(f"x{word}")[1:])
    return tuple(model.pieces(word.replace("’", "'")))


def _joined(words: Sequence[str | None], model: Model) -> Pieces:
    return tuple(piece for word in words for piece in ((MASK,) if word is None else _pieces(word, model)))
