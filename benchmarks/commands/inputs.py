"""The files that the commands are timed on: passages of Europarl's English-French test set."""

import json
import random
from itertools import pairwise

from benchmarks import corpora
from benchmarks.processes import timed

EUROPARL = corpora.DATA / "europarl-enfr-heldout"
# The first line and the words of each. None overlap, and the book starts with the longest debate.
SIZES = {"start-up": (1, 50), "page": (20, 400), "chapter": (580, 5_000), "book": (1721, 50_000)}
SENTENCES_A_PARAGRAPH = 4
ANNOTATORS = 10


def passage(first, words):
    sides = (corpora.read(EUROPARL / f"test.{side}")[first:] for side in ("en", "fr"))
    for pair in zip(*sides, strict=True):
        if words > 0 and all(pair):
            yield pair
            words -= len(pair[0].split())


def write_inputs(folder, size):
    """What needs a system's output or people's judgements is made up: it only has to cost as much."""
    english, french = zip(*passage(*SIZES[size]), strict=True)
    chance = random.Random(0)
    draft = [" ".join(_garbled(line.split(), chance)) for line in french]
    files = {"text.en": english, "text.fr": french, "draft.fr": draft}
    files |= {"en.md": _paragraphs(english), "fr.md": _paragraphs(french)}
    files |= {f"units{n}.txt": [_cut(line.split(), chance) for line in english] for n in range(ANNOTATORS)}
    files["contrasts.json"] = [json.dumps(_contrasts(english, french, draft))]
    folder.mkdir()
    for name, lines in files.items():
        corpora.write(folder / name, lines)


def make_models(folder, wanted):
    """From the development set."""
    english, french = EUROPARL / "dev.en", EUROPARL / "dev.fr"
    commands = {
        "en-fr": ["train", english, french, "--from", "en", "--to", "fr"],
        "pmi-fr": ["analyze", "pmi", french, "--language", "fr", "--lines", 10],
    }
    for name, arguments in commands.items():
        if f"../{name}" in wanted:
            timed("-m", "docweft", *arguments, "-o", folder / name)


def _paragraphs(lines):
    starts = range(0, len(lines), SENTENCES_A_PARAGRAPH)
    return [" ".join(lines[start : start + SENTENCES_A_PARAGRAPH]) + "\n" for start in starts]


def _garbled(words, chance):
    return [chance.choice(words) if chance.random() < 0.3 else word for word in words]


def _cut(words, chance):
    cuts = [place for place in range(1, len(words)) if chance.random() < 1 / 7]
    return " | ".join(" ".join(words[start:end]) for start, end in pairwise([0, *cuts, len(words)]))


def _contrasts(english, french, draft):
    """A block holds six sentences, so a set has about as many words as the passage."""
    return {
        str(line): {
            "src": english[line - 1 : line + 1],
            "trg": [{"correct": french[line - 1 : line + 1], "incorrect": [french[line - 1], draft[line]]}],
        }
        for line in range(1, len(english), 6)
    }
