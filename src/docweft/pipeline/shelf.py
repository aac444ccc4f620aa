"""Keeps annotated parts of a long text on disk, between counting its terms and finishing it."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from tempfile import TemporaryFile
from typing import IO

from spacy.tokens import Doc
from spacy.vocab import Vocab

from docweft.document import Segment
from docweft.errors import InputError
from docweft.language.pairs import Pair


class Shelf:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._kept: list[tuple[Vocab, Vocab, list[Segment | None]]] = []

    def put(self, bitext: list[Pair]) -> None:
        # A pickled Doc would take its whole vocabulary along, and a segment would lose its identity.
        stored = [(pair.source.to_dict(), pair.target.to_dict()) for pair in bitext]
        rest = [replace(pair, source=None, target=None, segment=None) for pair in bitext]  # type: ignore[arg-type]
        try:
            pickle.dump((stored, rest), self._file)
            self._file.flush()
        except OSError as error:
            raise InputError(f"cannot write a temporary file: {error.strerror}") from error
        self._kept.append((bitext[0].source.vocab, bitext[0].target.vocab, [pair.segment for pair in bitext]))

    def __iter__(self) -> Iterator[list[Pair]]:
        """The parts, in the order in which they were put."""
        self._file.seek(0)
        for source_words, target_words, segments in self._kept:
            yield [
                replace(
                    pair,
                    source=Doc(source_words).from_dict(source),
                    target=Doc(target_words).from_dict(target),
                    segment=segment,
                )
                for (source, target), pair, segment in zip(*pickle.load(self._file), segments, strict=True)
            ]


@contextmanager
def shelf() -> Iterator[Shelf]:
    with TemporaryFile() as file:
        yield Shelf(file)
