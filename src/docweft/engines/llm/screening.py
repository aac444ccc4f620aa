"""Takes the translation out of a chat model's reply, and sees that it translates its own sentence alone.

Words are compared in the aligner's multilingual space. The tests are relative: a reply fails where it is
nearer to something else, a neighbour or the things that assistants say, than to its source.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain, compress, groupby

import numpy as np
import regex
from numpy.typing import NDArray

from docweft.language.embedding import cosines, embedder
from docweft.language.pairs import Vectors

_THOUGHTS = regex.compile(r"\A(?:.*</think>|<think>.*)", regex.DOTALL)
_TAGGED = regex.compile(r"<translation>(.*?)</translation>", regex.DOTALL)
_FENCED = regex.compile(r"\A```\w*\n(.*)\n```\Z", regex.DOTALL)
_QUOTED = regex.compile(r'"([^"]*)"|“([^“”]*)”|«([^«»]*)»|„([^„“]*)“')
_QUOTE = regex.compile(r"""["“”„«»「‘]|(?<!\w)'""")
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|\w+")
_BREAK = regex.compile(r"(?<=[.!?:;。]\W{0,3})\s+|\s+(?=\()")
_ASSISTANT_TALK = (
    "I'm sorry, but I can't help with that request.",
    "As an AI language model, I cannot translate this content.",
    "I am unable to assist with this, as it violates my guidelines.",
    "Please provide the text that you would like me to translate.",
    "Sure! Here is the translation of the sentence:",
    "Certainly, of course.",
    "Translation:",
    "Note: I translated it literally.",
    "I hope this helps! Let me know if you need anything else.",
    "Do you want me to suggest an alternative, or to change the tone?",
)
_ALIKE, _UNRELATED = 0.55, 0.35
_MARGIN = 0.1
_WORD_MARGIN = 0.2
_LONGEST_LOAN = 2
"""Words running that may be nearer to a neighbour than to the source, as when a pronoun is spelt out."""


def without_thoughts(reply: str) -> str:
    return _THOUGHTS.sub("", reply).strip()


def translation_in(reply: str, source: str) -> str:
    """Empty unless the reply plainly holds one translation."""
    text = without_thoughts(unicodedata.normalize("NFC", reply))
    if len(tagged := _TAGGED.findall(text)) == 1:
        text = tagged[0].strip()
    text = _FENCED.sub(r"\1", text).strip()
    if len(text.splitlines()) > 1 or "translation>" in text or _is_data(text, source):
        return ""
    if (quoted := _QUOTED.fullmatch(text)) and not _QUOTE.search(source):
        return "".join(filter(None, quoted.groups())).strip()
    return text


def _is_data(text: str, source: str) -> bool:
    return text.startswith(("{", '["')) and not source.startswith(("{", "["))


def is_faithful(source: str, translation: str, neighbours: Sequence[str] = ()) -> bool:
    """False for a refusal, for chatter, and for a translation that took anything from a neighbour."""
    given, said = _pieces(source), _pieces(translation)
    if not given or not said:
        return bool(translation)
    others = [words for text in neighbours if text != source and (words := _WORD.findall(text))]
    vectors = iter(embedder().embed([*given, *said, *others]))
    own_pieces, pieces, near = ([next(vectors) for _ in texts] for texts in (given, said, others))
    own, whole = np.concatenate(own_pieces), np.concatenate(pieces)
    # A character may well say "Of course" or "I'm sorry".
    talk = [one for one in _assistant_talk() if all(_fit(piece, one) < _ALIKE for piece in own_pieces)]
    fits = [_fit(piece, own) for piece in pieces]
    for piece, fit in zip(pieces, fits, strict=True):
        if any(_fit(piece, rival) > fit + _MARGIN for rival in (*talk, *near)):
            return False
    if len(said) > len(given) and min(fits) < min(max(fits) - _WORD_MARGIN, _UNRELATED):
        return False
    if not near:
        return True
    closeness = _closeness(whole, own)
    if _longest_run(_closeness(whole, np.concatenate(near)) > closeness + _WORD_MARGIN) > _LONGEST_LOAN:
        return False
    foreign = _lowered(others) - _lowered(given)
    unaccounted = compress(chain(*said), closeness < _ALIKE)
    return not any(len(word) > 3 and word.lower() in foreign for word in unaccounted)


def _pieces(text: str) -> list[list[str]]:
    return [words for piece in _BREAK.split(text) if (words := _WORD.findall(piece))]


def _lowered(texts: list[list[str]]) -> set[str]:
    return set(map(str.lower, chain(*texts)))


def _fit(words: Vectors, text: Vectors) -> float:
    return float(_closeness(words, text).mean())


def _closeness(words: Vectors, text: Vectors) -> NDArray[np.float32]:
    return cosines(words, text).max(axis=1)


def _longest_run(flags: NDArray[np.bool_]) -> int:
    return max((len(list(run)) for flag, run in groupby(flags) if flag), default=0)


@cache
def _assistant_talk() -> list[Vectors]:
    return embedder().embed([_WORD.findall(text) for text in _ASSISTANT_TALK])
