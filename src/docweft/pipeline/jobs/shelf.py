"""Keeps annotated parts of a long text on disk, between counting its terms and finishing it."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from tempfile import TemporaryFile

from docweft.discourse.phenomenon import Phenomenon
from docweft.errors import InputError
from docweft.language.pairs import Pair
from docweft.pipeline.jobs.packing import as_bytes


def after_collecting(parts: Iterable[list[Pair]], phenomena: Sequence[Phenomenon]) -> Iterator[list[Pair]]:
    """The same parts, once the phenomena have seen them all, so that the first can follow the last."""
    segments = []  # a stored one would lose its identity
    with TemporaryFile() as shelf:
        for bitext in parts:
            for phenomenon in phenomena:
                phenomenon.collect(bitext)
            segments.append([(pair.segment, pair.target_parts) for pair in bitext])
            try:
                shelf.write(as_bytes([replace(pair, segment=None, target_parts=()) for pair in bitext]))
                shelf.flush()
            except OSError as error:
                raise InputError(f"cannot write a temporary file: {error.strerror}") from error
        shelf.seek(0)
        for own in segments:
            yield [
                replace(pair, segment=segment, target_parts=parts)
                for pair, (segment, parts) in zip(pickle.load(shelf), own, strict=True)
            ]
