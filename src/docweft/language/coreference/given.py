"""Lays chains that someone else marked over our own tokens."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from spacy.tokens import Doc, Token

from docweft.formats.chains import Chains, squeezed
from docweft.language.coreference.mentions import Mention

_OPENING = 3
"""Sentences by which a document is found in the chains' text."""


class Marked(NamedTuple):
    sentence: int
    head: Token
    category: str


class GivenChains:
    def __init__(self, chains: Chains, docs: Sequence[Doc]) -> None:
        self.covered: set[int] = set()
        self._members: dict[int, list[Marked]] = defaultdict(list)
        self._chains: dict[tuple[int, int], list[int]] = defaultdict(list)
        texts = [squeezed(doc.text) for doc in docs]
        cursor = max(chains.text.find("".join(texts[:_OPENING])), 0)
        for sentence, text in enumerate(texts):
            if text and (start := chains.text.find(text, cursor)) >= 0:
                self._mark(chains, sentence, docs[sentence], start)
                cursor = start + len(text)

    def _mark(self, chains: Chains, sentence: int, doc: Doc, start: int) -> None:
        self.covered.add(sentence)
        starts = list(accumulate((len(squeezed(token.text)) for token in doc), initial=start))
        first, last = (
            bisect_left(chains.mentions, at, key=lambda one: one.span.start) for at in (start, starts[-1])
        )
        for mention in chains.mentions[first:last]:
            words = doc[bisect_left(starts, mention.span.start) : bisect_left(starts, mention.span.end)]
            if len(words):
                self._members[mention.chain].append(Marked(sentence, words.root, mention.category))
                self._chains[sentence, words.root.i].append(mention.chain)

    def chains_of(self, mention: Mention) -> set[int]:
        """Several, where a word heads both a coordination and its first part."""
        return set(self._chains.get((mention.sentence, mention.token.i), ()))

    def category(self, mention: Mention) -> str:
        chain = self._chains.get((mention.sentence, mention.token.i))
        return self._members[chain[0]][0].category if chain else ""

    def kind(self, pronoun: Mention) -> str:
        members = [one for chain in self.chains_of(pronoun) for one in self._members[chain]]
        others = [one for one in members if one.head.pos_ != "PRON"]
        earlier = [one for one in others if (one.sentence, one.head.i) < (pronoun.sentence, pronoun.token.i)]
        if not others and len(members) < 2:
            return "pleonastic"
        if not others:
            return "event" if members[0].category in ("", "event", "abstract") else "referential"
        if (earlier[-1] if earlier else others[0]).head.pos_ in ("NOUN", "PROPN", "NUM"):
            return "referential"
        # A clause that follows is the true subject: *it is good to rest*.
        return "event" if earlier else "pleonastic"
