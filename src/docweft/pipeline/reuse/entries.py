"""Describes segments by digests, so that they can be recognised later without their text."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from zlib import crc32

from docweft.document import Segment, Text
from docweft.formats.memory import context_of, words_in
from docweft.formats.records import text_digest
from docweft.pipeline.segments.segmenting import sentences_of

_ROWS_AT_ONCE = 500


def identities(segments: Sequence[Segment], language: str) -> list[str]:
    """Of all that each one's translation stands or falls with. For a subtitle, that is its whole sentence."""
    facts = {segment: [segment.text.plain, context_of(segment)] for segment in segments}
    if any(segment.runs_on for segment in segments):
        for sentence in sentences_of(segments, language):
            for segment, _ in sentence.parts if len(sentence.parts) > 1 else ():
                facts[segment].append(sentence.text)
    return [text_digest("\0".join(filter(None, facts[segment]))) for segment in segments]


def markup_digest(text: Text) -> str:
    """Line breaks are left out: they follow the width of the words."""
    codes = sorted(f"{one.kind} {one.markup}" for one in text.codes if one.markup not in ("\n", "\t"))
    return text_digest("\0".join(codes)) if codes else ""


@lru_cache(maxsize=2**16)
def bucket(word: str) -> str:
    """One of 4,096, so that many words share each."""
    return urlsafe_b64encode(crc32(word.encode(errors="replace")).to_bytes(4))[:2].decode()


def sketch(plain: str) -> str:
    return "".join(sorted(set(map(bucket, words_in(plain)))))


def buckets(sketched: str) -> set[str]:
    return {sketched[at : at + 2] for at in range(0, len(sketched), 2)}


def numbers_in(plain: str) -> set[str]:
    return {bucket(word) for word in words_in(plain) if word.isdigit()}


def share_in(plain: str, sketched: str) -> float:
    """How much of a text's words a sketch has."""
    own = buckets(sketch(plain))
    return len(own & buckets(sketched)) / max(len(own), 1)


def likeness(one: str, other: str) -> float:
    return 4 * len(buckets(one) & buckets(other)) / max(len(one) + len(other), 1)


def likeliest(sketches: Sequence[str], among: Sequence[str]) -> list[tuple[int, float]]:
    """For each sketch, the index of the most alike among others, and their Dice coefficient.

    Of equals, it is the one at the nearest place.
    """
    if not sketches or not among:
        return [(-1, 0.0)] * len(sketches)
    import numpy as np
    from scipy.sparse import csr_array

    columns: dict[str, int] = {}

    def table(some: Iterable[str]) -> csr_array:
        rows = [[columns.setdefault(one, len(columns)) for one in buckets(each)] for each in some]
        ends = np.cumsum([0, *map(len, rows)])
        cells = np.fromiter(chain(*rows), np.int32)
        return csr_array((np.ones(len(cells), np.float32), cells, ends), shape=(len(rows), 4096))

    ours, theirs, found = table(sketches), table(among), list[tuple[int, float]]()
    sizes, places = theirs.sum(axis=1), np.arange(len(among), dtype=np.float32) / len(among)
    for first in range(0, len(sketches), _ROWS_AT_ONCE):
        rows = ours[first : first + _ROWS_AT_ONCE]
        dice = 2 * (rows @ theirs.T).toarray() / np.maximum(rows.sum(axis=1)[:, None] + sizes, 1)
        own = np.arange(first, first + len(dice), dtype=np.float32) / len(sketches)
        best = (dice - 0.01 * abs(own[:, None] - places)).argmax(axis=1)
        found += zip(best.tolist(), dice[np.arange(len(dice)), best].tolist(), strict=True)
    return found
