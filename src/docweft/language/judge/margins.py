"""The margin of an edit: the log-probability of the changed words and their neighbours, after less before."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from docweft.edits import differences
from docweft.language.judge.model import MASK, Gap, masked_model

Word = tuple[int, ...]
Question = tuple[Gap, int]

_REACH = 8
"""In words, each way."""
_CONTEXT_REACH = 32
_MOST_WORDS = 8
"""That are read on each side of a rewording. The rest are taken to be like them."""
_LONGEST_WORD, _LONGEST_NEIGHBOUR = 8, 3


class Wordings(NamedTuple):
    before: str
    after: str
    context: str = ""
    """The sentences before, where they bear on the choice."""


class Opinion(NamedTuple):
    changed: float
    """For the changed words. A rare word loses to a common one here, however right it is."""
    neighbours: float
    """For the word on each side of them, which shows whether the sentence still holds together."""
    per_word: float
    """Of the mean over the changed words, for a rewording that changes their number."""
    before: float
    """The log-probability of the words as they were, for each piece of theirs."""

    @property
    def margin(self) -> float:
        return self.changed + self.neighbours


class Model(Protocol):
    def pieces(self, text: str) -> list[int]: ...

    def spelling(self, piece: int) -> str: ...

    def log_probabilities(
        self, gaps: Sequence[Gap], answers: Sequence[int], language: str
    ) -> list[float]: ...


class _Side(NamedTuple):
    """What is asked about one wording: for each word that is read, a gap for each of its pieces."""

    changed: list[list[Question]]
    neighbours: list[list[Question]]
    changed_words: int


def opinions(asked: Sequence[Wordings], language: str, model: Model | None = None) -> list[Opinion]:
    """The model is loaded only if something is asked."""
    if not asked:
        return []
    model = model or masked_model()
    sides = [list(_sides(one, model)) for one in asked]
    words = (word for both in sides for side in both for word in (*side.changed, *side.neighbours))
    known = answers(words, language, model)

    def total(words: list[list[Question]]) -> float:
        return sum(known[question] for word in words for question in word)

    found = []
    for old, new in sides:
        before, after = (total(side.changed) / max(len(side.changed), 1) for side in (old, new))
        found.append(
            Opinion(
                after * new.changed_words - before * old.changed_words,
                total(new.neighbours) - total(old.neighbours),
                after - before if old.changed and new.changed else 0.0,
                total(old.changed) / max(sum(map(len, old.changed)), 1),
            )
        )
    return found


def answers(asked: Iterable[Sequence[Question]], language: str, model: Model) -> dict[Question, float]:
    """The log-probability of each piece in its gap. A question that recurs is put once."""
    questions = list(dict.fromkeys(question for some in asked for question in some))
    gaps, pieces = [gap for gap, _ in questions], [piece for _, piece in questions]
    return dict(zip(questions, model.log_probabilities(gaps, pieces, language), strict=True))


def piece_questions(left: Word, word: Word, right: Word, start: int = 0) -> list[Question]:
    """Each piece is masked with the rest of its word, which would give it away."""
    return [
        (Gap((*left, *word[:at], *[MASK] * (len(word) - at), *right), len(left) + at), word[at])
        for at in range(start, len(word))
    ]


def _sides(wordings: Wordings, model: Model) -> Iterator[_Side]:
    context = _words(wordings.context, model)
    old, new = ([*context, *_words(text, model)] for text in wordings[:2])
    stretches = differences(old, new)
    for side, words in enumerate((old, new)):
        changed = [index for stretch in stretches for index in stretch[side]]
        around = {index for stretch in stretches for index in (stretch[side].start - 1, stretch[side].stop)}
        neighbours = [
            index
            for index in sorted(around)
            if len(context) <= index < len(words) and len(words[index]) <= _LONGEST_NEIGHBOUR
        ]
        reach = _CONTEXT_REACH if context else _REACH
        yield _Side(
            [_questions(_hiding(words, changed, index), index, reach) for index in _spread(changed)],
            [_questions(words, index, reach) for index in _spread(neighbours)],
            len(changed),
        )


def _words(text: str, model: Model) -> list[Word]:
    """A punctuation mark is a word of its own, but an elided word keeps its apostrophe."""
    words: list[list[int]] = []
    last = "."
    for piece in model.pieces(text.replace("’", "'")):
        spelling = model.spelling(piece)
        goes_on = last[-1].isalnum() and (spelling[0].isalnum() or spelling == "'")
        if (goes_on or last == "▁") and len(words[-1]) < _LONGEST_WORD:
            words[-1].append(piece)
        else:
            words.append([piece])
        last = spelling
    return list(map(tuple, words))


def _spread(indices: list[int]) -> list[int]:
    count = min(len(indices), _MOST_WORDS)
    return [indices[step * len(indices) // count] for step in range(count)]


def _hiding(words: list[Word], changed: list[int], index: int) -> list[Word]:
    """Later changed words are masked, or *il … vieux* and *elle … vieille* would both do well."""
    return [(MASK,) * len(word) if at > index and at in changed else word for at, word in enumerate(words)]


def _questions(words: list[Word], index: int, reach: int) -> list[Question]:
    left = tuple(piece for word in words[max(index - reach, 0) : index] for piece in word)
    right = tuple(piece for word in words[index + 1 : index + 1 + _REACH] for piece in word)
    return piece_questions(left, words[index], right)
