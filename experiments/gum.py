"""GUM's documents (Zeldes 2017), and others in CoNLL-U, as plain sentences with their gold words."""

import re
import tarfile
from functools import cache
from typing import NamedTuple

from benchmarks import corpora

NON_COMMERCIAL_GENRES = {"essay", "fiction", "letter", "podcast", "whow"}
"""By GUM's licence file. Nothing that is shipped may be trained on these."""
_DOUBTFUL_SOURCES = re.compile(r"^# meta::sourceURL = .*(talkbank|oertx|rebus)", re.M)
"""The licence file does not name these sources, and some of their texts are non-commercial."""


class Word(NamedTuple):
    start: int
    end: int
    columns: list[str]

    @property
    def misc(self):
        return dict(item.split("=", 1) for item in self.columns[9].split("|") if "=" in item)


class Sentence(NamedTuple):
    text: str
    words: list[Word]


def is_shippable(name):
    return name.split("_")[1] not in NON_COMMERCIAL_GENRES and not _DOUBTFUL_SOURCES.search(_files()[name])


def documents(split):
    return {name: sentences(conllu) for name, conllu in texts(split).items()}


def texts(split):
    """The CoNLL-U of each document in `train`, `dev` or `test`."""
    sections = re.split(r"^## ", (corpora.DATA / "gum/splits.md").read_text(encoding="utf-8"), flags=re.M)
    [section] = [one for one in sections if one.split()[0] == split]
    return {name: _files()[name] for name in re.findall(r"GUM_\w+", section) if name in _files()}


def sentences(conllu):
    found = []
    for block in conllu.strip().split("\n\n"):
        text, words, at = re.search(r"^# text = (.*)$", block, re.M)[1], [], 0
        for columns in (line.split("\t") for line in block.split("\n")):
            if columns[0].isdigit():
                start = text.find(columns[1], at)
                is_there = start >= 0 and not text[at:start].strip()
                words.append(Word(*((start, start + len(columns[1])) if is_there else (at, at)), columns))
                at = words[-1].end
        found.append(Sentence(text, words))
    return found


@cache
def _files():
    with tarfile.open(corpora.DATA / "gum/gum.tar.gz") as archive:
        return {
            member.name.removeprefix("conllu/").removesuffix(".conllu"): archive.extractfile(member)
            .read()
            .decode()
            for member in archive
            if member.name.endswith(".conllu")
        }
