"""Time and peak memory of updating a book, and of a run with a large memory. Each run is a whole process."""

import argparse
import os
import random
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpora
from benchmarks.processes import timed
from docweft.document import LanguagePair
from docweft.formats.tmx import memory_tmx

CORPORA = ("newstest2011", "newstest2012")


def translate(folder, source, *options):
    return timed("-m", "docweft", "translate", folder / source, "--to", "fr", *options)


def write_paragraphs(path, paragraphs):
    path.write_text("\n\n".join(paragraphs) + "\n", "utf-8")


def book(folder, words):
    """A reviser changes a word in every tenth paragraph. Then 1% of the words are replaced, all over it."""
    chance, lines, sentences = random.Random(0), iter(corpora.lines(CORPORA[0], "en")), []
    while sum(len(one.split()) for one in sentences) < words:
        sentences.append(next(lines))

    def write():
        paragraphs = (" ".join(sentences[at : at + 4]) for at in range(0, len(sentences), 4))
        write_paragraphs(folder / "book.txt", paragraphs)

    write()
    output = folder / "livre.txt"
    first = translate(folder, "book.txt", "-o", output)
    print(f"{words:,} words, first run: {first}", flush=True)
    paragraphs = output.read_text("utf-8").strip().split("\n\n")
    paragraphs[::10] = (one.replace(" de ", " de tel ", 1) for one in paragraphs[::10])
    write_paragraphs(output, paragraphs)
    others, changed = iter(corpora.lines(CORPORA[1], "en")), 0
    for at in chance.sample(range(len(sentences)), len(sentences)):
        if changed < words / 100:
            sentences[at] = next(others)
            changed += len(sentences[at].split())
    write()
    second = translate(folder, "book.txt", "-o", output)
    print(f"{changed} words changed: {second}; {second.cpu_seconds / first.cpu_seconds:.1%} of the CPU time")


def write_memory(path, units):
    """Europarl, used over again as far as is needed, with the number of the round after each sentence."""
    sources, targets = (corpora.read(f"train-en-fr/europarl-2009-2010.{side}.gz") for side in ("en", "fr"))
    pairs = islice(cycle(zip(sources, targets, strict=True)), units)
    numbered = (
        (f"{one} {at // len(sources)}", f"{other} {at // len(sources)}")
        for at, (one, other) in enumerate(pairs)
    )
    path.write_bytes(memory_tmx(list(numbered), LanguagePair("en", "fr")))


def memory(folder, units):
    # In a process of its own, as the peak memory of later ones would include it.
    code = f"from benchmarks.updating import *; write_memory(Path({str(folder / 'm.tmx')!r}), {units})"
    timed("-c", code)
    write_paragraphs(folder / "text.txt", corpora.lines(CORPORA[1], "en")[:100])
    write_paragraphs(folder / "word.txt", ["Yes"])
    options = "--memory", folder / "m.tmx"
    indexing = translate(folder, "word.txt", "--engine", "cmd:cat", "--sentence-level", *options)
    print(f"{units:,} units, indexing: {indexing}", flush=True)
    for title, own in (("without", ()), ("with", options)):
        print(f"100 sentences {title} it: {translate(folder, 'text.txt', *own)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["book", "memory"])
    parser.add_argument("--size", type=int, help="words of the book, or units of the memory")
    given = parser.parse_args()
    with TemporaryDirectory() as name:
        os.environ["DOCWEFT_DATA"] = str(Path(name, "data"))
        measure, size = (book, 50_000) if given.what == "book" else (memory, 500_000)
        measure(Path(name), given.size or size)
