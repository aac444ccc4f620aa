"""Sees that a chat model's reply translates its own sentence, all of it, and says nothing else.

Texts are compared word by word, in a space of meanings that fifty languages share.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np
import regex
from numpy.typing import NDArray
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from docweft.document import LanguagePair
from docweft.language.embedding import LANGUAGES, Embedder, cosines
from docweft.language.inflection import grammar_for
from docweft.language.pairs import Vectors
from docweft.language.sentences import split_sentences

Words = list[str]

_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|\w+")
_SEAM = regex.compile(
    r"""(?<=[:：])(?!\d)                        # after a label
    | (?<=^[(\[][^)\]]*[)\]])                   # after brackets at the start
    | (?=[(\[（][^(\[]*[)\]）]\W*$)             # before brackets at the end
    | (?<=[!?]\W{0,3}\s|\w{4}\.\W{0,3}\s)       # after a stop, even if no capital follows
    | \s(?=[-–—]\s|[*_])                        # before a dash, or emphasis""",
    regex.VERBOSE,
)
_STOP = regex.compile(r"[\p{Sentence_Terminal}…:;]\W*$")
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
_UNRELATED, _DOUBTFUL, _ALIKE = 0.3, 0.45, 0.55
_MARGIN, _FAR_MARGIN = 0.1, 0.2
"""By how much a reply may be nearer to a neighbour than to its source; and to one of the many others."""
_LEAST_GAIN = 0.07
_LOPSIDED, _CUT_SHORT = 0.15, 0.03
_SHORTEST_REMARK, _LONGEST_IDIOM = 3, 4
"""In words. Texts as short as "Cheers!" and "Santé !" may translate each other with nothing in common."""


def is_faithful(
    source: str,
    reply: str,
    languages: LanguagePair,
    neighbours: Sequence[str] = (),
    passage: Sequence[str] = (),
    *,
    is_tagged: bool,
) -> bool:
    """False for a refusal, chatter, half a translation, and one that took anything from another sentence.

    `passage` is all that the model saw, and `neighbours` the part that is most likely to be taken from.
    A reply that the model did not tag as its translation has to be closer to the source.
    """
    given, said = _Text(source, languages.source), _Text(reply, languages.target)
    if not given.words or not said.words:
        return bool(reply)
    # A character may well say "Of course" or "I'm sorry".
    talk = [one for one in _assistant_talk() if all(_fit(piece, one) < _ALIKE for piece in given.pieces)]
    if _lapses_into_english(given, said, languages.target):
        return False
    if not compares_meanings(languages):
        is_talk = any(_fit(piece, one) > _ALIKE for piece in said.pieces for one in talk)
        return len(said.pieces) <= len(given.pieces) and not is_talk
    margins = dict.fromkeys(passage, _FAR_MARGIN) | dict.fromkeys(neighbours, _MARGIN)
    others = {text: margin for text, margin in margins.items() if text != source and _WORD.search(text)}
    run_on = encoder().embed(_run_on(given, said))
    remarks = [one for one in (said.vectors, *run_on) if len(one) >= _SHORTEST_REMARK]
    return not (
        _is_unrelated(given, said, is_tagged)
        or _has_an_idle_piece(given, said)
        or any(_fit(one, rival) > _fit(one, given.vectors) for one in remarks for rival in talk)
        or (others and _borrows(given, said, others, run_on))
        or _copies(given, said, neighbours, passage, languages.target)
    )


def compares_meanings(languages: LanguagePair) -> bool:
    """Otherwise only a reply's shape is judged, which cannot tell whose translation it is."""
    return LANGUAGES.issuperset(languages)


@cache
def encoder() -> Embedder:
    """All twelve layers: the aligner's six tell words apart, but not a refusal from a free translation."""
    return Embedder(layers=12)


class _Text:
    """In pieces: sentences, labels and asides. Each is read alone, so that none colours another."""

    def __init__(self, text: str, language: str) -> None:
        sentences = (span.of(text) for span in split_sentences(text, language))
        pieces = [words for one in sentences for piece in _SEAM.split(one) if (words := _WORD.findall(piece))]
        self.text, self.words, self.has_a_stop = text, list(chain(*pieces)), bool(_STOP.search(text))
        self.pieces = encoder().embed(pieces)

    @property
    def vectors(self) -> Vectors:
        return np.concatenate(self.pieces)


def _lapses_into_english(given: _Text, said: _Text, language: str) -> bool:
    """Whether it begins or ends in English words that are not the source's: models fall back on English."""
    copied = set(map(str.lower, given.words))

    def is_english(word: str) -> bool:
        is_known = len(word) > 2 and word.lower() not in copied and grammar_for("en").is_word(word.lower())
        return is_known and not grammar_for(language).is_word(word)

    ends = said.words[:_SHORTEST_REMARK], said.words[-_SHORTEST_REMARK:]
    can_tell = language != "en" and language in SUPPORTED_LANGUAGES
    return can_tell and any(sum(map(is_english, words)) > 1 for words in ends)


def _is_unrelated(given: _Text, said: _Text, is_tagged: bool) -> bool:
    """Or related in part only, which shows as one side's saying more than the other."""
    if max(len(given.words), len(said.words)) <= _LONGEST_IDIOM:
        return False
    grounded, covered = _fit(said.vectors, given.vectors), _fit(given.vectors, said.vectors)
    if given.has_a_stop and not said.has_a_stop and covered < grounded - _CUT_SHORT:
        return True
    is_trusted = is_tagged and abs(grounded - covered) < _LOPSIDED
    return min(grounded, covered) < (_UNRELATED if is_trusted else _DOUBTFUL)


def _has_an_idle_piece(given: _Text, said: _Text) -> bool:
    """One without which the source is covered as well, whatever it says."""
    has_more = len(said.pieces) > len(given.pieces)
    if len(said.pieces) == 1 or (len(said.words) <= _LONGEST_IDIOM and not has_more):
        return False
    covers = np.array([_closeness(given.vectors, piece) for piece in said.pieces])
    gains = covers.max(axis=0) - np.sort(covers, axis=0)[-2]
    return any(
        gains[covers.argmax(axis=0) == number].sum() < _LEAST_GAIN * len(piece)
        and (has_more or _fit(piece, given.vectors) < _DOUBTFUL)
        for number, piece in enumerate(said.pieces)
    )


def _borrows(given: _Text, said: _Text, others: dict[str, float], run_on: list[Vectors]) -> bool:
    """Whether it says more of another sentence than its source does, or is partly nearer to one."""
    own = given.vectors
    parts = [said.vectors, *said.pieces, *run_on, *encoder().embed(_outer_clauses(said.text))]
    bars = [_fit(part, own) for part in parts]
    for text, margin in others.items():
        rival, shortest = _vectors(text), _SHORTEST_REMARK if margin == _FAR_MARGIN else 0
        if _fit(rival, said.vectors) > max(_fit(rival, own) + margin, _DOUBTFUL) or any(
            len(part) >= shortest and _fit(part, rival) > max(bar + margin, _DOUBTFUL)
            for part, bar in zip(parts, bars, strict=True)
        ):
            return True
    return False


def _copies(given: _Text, said: _Text, near: Sequence[str], far: Sequence[str], language: str) -> bool:
    """Whether it has a word of another sentence that nothing in its source accounts for.

    In a whole passage some word is also the target language's, as *plant* is German, which is less suspect.
    """
    own, of_near, of_far = (set(_WORD.findall(" ".join(each).lower())) for each in ([given.text], near, far))
    foreign = (of_near | of_far) - own
    for word, closeness in zip(said.words, _closeness(said.vectors, given.vectors), strict=True):
        if len(word) > 3 and closeness < _ALIKE and word.lower() in foreign:
            is_native = language in SUPPORTED_LANGUAGES and grammar_for(language).is_word(word)
            if word.lower() in of_near or not is_native or closeness < _UNRELATED:
                return True
    return False


@lru_cache(maxsize=512)
def _vectors(sentence: str) -> Vectors:
    """A sentence is a rival to each of the others in its passage."""
    return encoder().embed([_WORD.findall(sentence)])[0]


def _run_on(given: _Text, said: _Text) -> list[Words]:
    """Where a sentence may begin that follows a heading with no mark between them."""
    starts = range(1, len(said.words) - 1) if said.has_a_stop and not given.has_a_stop else ()
    return [said.words[start:] for start in starts if said.words[start].istitle()]


def _outer_clauses(text: str) -> list[Words]:
    first, *rest = regex.split("[,;，]", text)
    return [words for one in (first, *rest[-1:]) if rest and len(words := _WORD.findall(one)) > 1]


def _fit(words: Vectors, text: Vectors) -> float:
    return float(_closeness(words, text).mean())


def _closeness(words: Vectors, text: Vectors) -> NDArray[np.float32]:
    """Of each word to the nearest in `text`."""
    return cosines(words, text).max(axis=1)


@cache
def _assistant_talk() -> list[Vectors]:
    return encoder().embed([_WORD.findall(text) for text in _ASSISTANT_TALK])
