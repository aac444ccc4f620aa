"""Word alignment of a corpus: by eflomal in both directions, or as the user supplies it."""

import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain, groupby, islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.labels import bare
from docweft.engines.phrase.vocabulary import Vocabulary, ids_of
from docweft.errors import InputError, MissingExtraError, ModelError
from docweft.runtime import progress
from docweft.training.corpus import Block, Corpus
from docweft.training.spilling import DiskArray
from docweft.training.symmetrising import grow_diag_final_and

_PART_WORDS = 10_000_000
"""eflomal holds its text in memory, so a larger corpus is aligned in parts."""
_STEM_LENGTH = 5
"""Inflected forms share their counts when only their first letters are compared."""
_LINKS = re.compile(r"\s*(?:\d{1,9}-\d{1,9}(?:\s+|$))*", re.ASCII)


class AlignedBlock(NamedTuple):
    source: Block
    target: Block
    links: NDArray[np.int64]
    """Sorted rows of a place in `source.words` and one in `target.words`."""


@dataclass(frozen=True)
class AlignedCorpus:
    corpus: Corpus
    links: DiskArray
    """Source and target places in turn, counted from the start of the corpus."""
    ends: list[int]
    """Where each block's links end."""

    def blocks(self) -> Iterator[AlignedBlock]:
        sides = self.corpus.source.blocks(), self.corpus.target.blocks()
        for source, target, (start, end) in zip(*sides, pairwise([0, *self.ends]), strict=True):
            links = self.links.read(start, end).reshape(-1, 2) - [source.start, target.start]
            yield AlignedBlock(source, target, links)


def require_aligner() -> None:
    if not find_spec("eflomal"):
        raise MissingExtraError.of("training without --alignments", "train")


def align(corpus: Corpus, work: Path, given: Path | None = None) -> AlignedCorpus:
    """`given` has a line of `0-0 1-2` for each pair of the corpus."""
    links, ends = DiskArray(work / "links", np.int64), []
    for block in _read_given(corpus, given) if given else _align_in_parts(corpus, work):
        links.append((block.links + np.array([block.source.start, block.target.start])).ravel())
        ends.append(links.length)
    return AlignedCorpus(corpus, links, ends)


def _read_given(corpus: Corpus, path: Path) -> Iterator[AlignedBlock]:
    with path.open(encoding="utf-8") as file:
        for source, target in zip(corpus.source.blocks(), corpus.target.blocks(), strict=True):
            yield AlignedBlock(source, target, np.unique(_read_links(file, source, target), axis=0))


def check_links(line: str) -> str:
    if not _LINKS.fullmatch(line):
        raise InputError(f"an alignment should look like `0-0 1-2`, not `{line[:40]}`")
    return line


def _read_links(file: Iterable[str], source: Block, target: Block) -> NDArray[np.int64]:
    lines = list(islice(file, len(source.offsets) - 1))
    sentence = np.repeat(np.arange(len(lines)), [line.count("-") for line in lines])
    links = np.array(" ".join(lines).replace("-", " ").split(), np.int64).reshape(-1, 2)
    bounds = np.column_stack([source.offsets, target.offsets])
    links += bounds[sentence]
    if len(outside := np.flatnonzero((links >= bounds[sentence + 1]).any(axis=1))):
        line = lines[sentence[outside[0]]].strip()
        raise InputError(f"the alignment `{line[:60]}` points past the end of its sentence")
    return links


def _align_in_parts(corpus: Corpus, work: Path) -> Iterator[AlignedBlock]:
    stems = _stems(corpus.source_vocabulary), _stems(corpus.target_vocabulary)
    total = corpus.source.words.length
    part_count = total // _PART_WORDS + 1
    blocks = zip(corpus.source.blocks(), corpus.target.blocks(), strict=True)
    for _, grouped in groupby(blocks, key=lambda pair: pair[0].start * part_count // total):
        part = list(grouped)
        progress.report("Aligning words", part[0][0].start, total)
        for side, name in enumerate(("source", "target")):
            _write_for_eflomal([pair[side] for pair in part], stems[side], work / f"{name}.stems")
        _run_eflomal(work)
        with (
            (work / "forward").open(encoding="ascii") as forward,
            (work / "backward").open(encoding="ascii") as backward,
        ):
            for source, target in part:
                one_way = [_read_links(file, source, target) for file in (forward, backward)]
                yield AlignedBlock(source, target, symmetrised(source, target, *one_way))
    progress.report("Aligning words", total, total)


def symmetrised(
    source: Block, target: Block, forward: NDArray[np.int64], backward: NDArray[np.int64]
) -> NDArray[np.int64]:
    """`forward` links each target word at most once, `backward` each source word."""
    source_of, target_of = np.full(len(target.words), -1, np.int64), np.full(len(source.words), -1, np.int64)
    source_of[forward[:, 1]] = forward[:, 0]
    target_of[backward[:, 0]] = backward[:, 1]
    links = np.empty((len(forward) + len(backward), 2), np.int64)
    return links[: grow_diag_final_and(source.offsets, target.offsets, source_of, target_of, links)]


def _stems(vocabulary: Vocabulary) -> NDArray[np.int32]:
    return ids_of(bare(word).lower()[:_STEM_LENGTH] for word in vocabulary.words)


def _write_for_eflomal(blocks: list[Block], stems: NDArray[np.int32], path: Path) -> None:
    from eflomal.cython import write_text

    sentences = (np.split(stems[block.words].astype(np.uint32), block.offsets[1:-1]) for block in blocks)
    with path.open("wb") as file:
        write_text(file, tuple(chain.from_iterable(sentences)), int(stems.max()) + 1)


def _run_eflomal(work: Path) -> None:
    from eflomal.cython import align as run

    source, target, forward, backward = (
        str(work / name) for name in ("source.stems", "target.stems", "forward", "backward")
    )
    try:
        run(source, target, links_filename_fwd=forward, links_filename_rev=backward, n_samplers=1)
    except (OSError, subprocess.CalledProcessError) as error:
        raise ModelError(f"eflomal failed: {error}") from error
