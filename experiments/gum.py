"""GUM's documents (Zeldes 2017) as plain sentences with their gold words."""

import re
import tarfile
from functools import cache
from typing import NamedTuple

from benchmarks import corpora
from docweft.formats import conllu

NON_COMMERCIAL_GENRES = {"essay", "fiction", "letter", "podcast", "whow"}
"""By GUM's licence file. Nothing that is shipped may be trained on these."""
_DOUBTFUL_SOURCES = re.compile(r"^# meta::sourceURL = .*(talkbank|oertx|rebus)", re.M)
"""The licence file does not name these sources, and some of their texts are non-commercial."""


class Word(NamedTuple):
    start: int
    end: int
    columns: conllu.Word


class Sentence(NamedTuple):
    text: str
    words: list[Word]


def is_shippable(name):
    return name.split("_")[1] not in NON_COMMERCIAL_GENRES and not _DOUBTFUL_SOURCES.search(_files()[name])


def documents(split):
    return {name: list(map(_sentence, document)) for name, document in trees(split).items()}


def trees(split):
    """The trees of each document in `train`, `dev` or `test`."""
    sections = re.split(r"^## ", (corpora.DATA / "gum/splits.md").read_text(encoding="utf-8"), flags=re.M)
    [section] = [one for one in sections if one.split()[0] == split]
    names = [name for name in re.findall(r"GUM_\w+", section) if name in _files()]
    return {name: list(conllu.read_trees(_files()[name], name)) for name in names}


def _sentence(tree):
    text, words, at = tree.comments["text"], [], 0
    for word in (word for _, parts in tree.written() for word in parts):
        start = text.find(word.form, at)
        is_there = start >= 0 and not text[at:start].strip()
        words.append(Word(*((start, start + len(word.form)) if is_there else (at, at)), word))
        at = words[-1].end
    return Sentence(text, words)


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
