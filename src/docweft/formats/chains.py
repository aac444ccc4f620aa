"""Coreference chains in CoNLL-U, as CorefUD and GUM write them: `Entity=(e1-person` ... `Entity=e1)`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from docweft.document import Span
from docweft.errors import InputError
from docweft.formats.conllu import Tree, read_trees
from docweft.formats.content import read_text

_BRACKET = re.compile(r"\((?P<opened>[^()]+)(?P<at_once>\))?|(?P<closed>[^()]+)\)")


class ChainMention(NamedTuple):
    span: Span
    chain: int
    category: str
    """Such as `person`; empty where the file gives none."""


@dataclass(frozen=True)
class Chains:
    """Spans count the characters that are not white space, so tokens and sentences may be cut any way."""

    text: str
    mentions: tuple[ChainMention, ...]
    """In order of their start."""


def squeezed(text: str) -> str:
    return "".join(text.split())


def read_chains(path: Path | str) -> Chains:
    chains = chains_of(read_trees(read_text(Path(path)), str(path)), str(path))
    if not chains.mentions:
        raise InputError(f"{path} has no coreference: no word has Entity= in its last column")
    return chains


def chains_of(trees: Iterable[Tree], name: str) -> Chains:
    forms: list[str] = []
    mentions = []
    numbers: dict[tuple[int, str], int] = {}
    document = length = 0
    for tree in trees:
        document += any(key.startswith("newdoc") for key in tree.comments)
        opened: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for token, words in tree.written():
            forms.append(squeezed(token.form))
            splits = "".join(word.form for word in words) == forms[-1]
            start, length = length, length + len(forms[-1])
            for word in words:
                end = start + len(word.form) if splits else length
                for bracket in _BRACKET.finditer(word.note("Entity")):
                    fields = f"{bracket['opened'] or bracket['closed']}-".split("-")
                    # The parts of a discontinuous mention are numbered: e1[1/2].
                    label, category = fields[0].partition("[")[0], fields[1]
                    if bracket["opened"]:
                        opened[label].append((start, category))
                    if (bracket["at_once"] or bracket["closed"]) and opened[label]:
                        first, category = opened[label].pop()
                        chain = numbers.setdefault((document, label), len(numbers))
                        mentions.append(ChainMention(Span(first, end), chain, category))
                start = end if splits else start
        if any(opened.values()) and not any("." in word.id for word in tree.words):
            raise InputError(f"{name}, sentence at line {tree.line}: a mention is opened and never closed")
    return Chains("".join(forms), tuple(sorted(mentions)))
