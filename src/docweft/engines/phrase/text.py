"""What happens to text on its way into and out of a phrase model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise

from docweft.document import LanguagePair, Span
from docweft.engines.phrase.labels import SEPARATOR, Labels, bare, split_label
from docweft.engines.phrase.tokenising import Token, detokenise, split_at_spaces, tokenise
from docweft.engines.phrase.vocabulary import Vocabulary
from docweft.language.locales import trait

_SENTENCE_BREAKS = frozenset(".!?:")
_INNER_SENTENCE_END = re.compile(r"[.!?]\W*\s")
_LONGEST_ABBREVIATION = 3


def sentence_starts(tokens: Sequence[str]) -> Iterator[int]:
    """The places of words whose capital letter may only mean that a sentence starts."""
    at_start = True
    for place, token in enumerate(tokens):
        if token in _SENTENCE_BREAKS:
            at_start = True
        elif at_start and token[0].isalnum():
            at_start = False
            yield place


@dataclass(frozen=True)
class Truecaser:
    """Gives a word the case that it has in the middle of a sentence."""

    usual_forms: Vocabulary = field(default_factory=lambda: Vocabulary([]))
    known: Vocabulary = field(default_factory=lambda: Vocabulary([]))

    @cached_property
    def _usual(self) -> dict[str, str]:
        return {form.lower(): form for form in self.usual_forms.words}

    def usual_form(self, token: str) -> str:
        word, label = split_label(token)
        return self._usual.get(word.lower(), word) + label

    def truecased(self, tokens: Sequence[str]) -> list[str]:
        """Changes the words that start a sentence, and those never seen in their case, as in headlines."""
        starts, known = set(sentence_starts(tokens)), self.known.index
        return [
            token
            if place not in starts and (token in known or bare(token) in known)
            else self.usual_form(token)
            for place, token in enumerate(tokens)
        ]


@dataclass(frozen=True)
class TextProcessor:
    languages: LanguagePair
    truecaser: Truecaser = field(default_factory=Truecaser)
    labels: Labels | None = None
    tokenised: bool = False
    """Text comes and goes as tokens between spaces, and its case is left alone."""

    def tokenise(self, text: str, marked: Sequence[Span] = ()) -> list[Token]:
        """A source sentence as the phrase table wants it. As in Moses, a marked span's edges cut a token."""
        tokens = self._tokens(text)
        if not marked:
            return tokens
        edges = {edge for span in marked for edge in span if not text.startswith(SEPARATOR, edge)}
        return [piece for token in tokens for piece in self._pieces(token, text, edges)]

    def _pieces(self, token: Token, text: str, edges: set[int]) -> list[Token]:
        start, end = token.span
        if not (cuts := sorted(edges.intersection(range(start + 1, end)))):
            return [token]
        return [
            Token(word, span.shifted(first))
            for first, last in pairwise([start, *cuts, end])
            for word, span in self._tokens(text[first:last])
        ]

    def _tokens(self, text: str) -> list[Token]:
        if self.tokenised:
            return split_at_spaces(text)
        tokens = tokenise(text, self.languages.source, labelled=self.labels is not None)
        cased = self.truecaser.truecased([token.text for token in tokens])
        return [Token(word, token.span) for word, token in zip(cased, tokens, strict=True)]

    def finish(self, words: Sequence[str], source: str) -> str:
        """The decoder's words as a sentence, in the case of its `source`."""
        if self.labels:
            words = [bare(word) for word in words]  # Unknown words are copied with their labels.
        if self.tokenised:
            return " ".join(words)
        return detokenise(_recased(words, source), self.languages.target)

    def word_links(
        self, links: Sequence[tuple[int, int]], source: str, tokens: Sequence[Token], words: Sequence[str]
    ) -> list[tuple[int, int]]:
        """Links between `tokens` and the decoder's `words`, as links between the words that a reader sees."""
        if self.tokenised:
            return list(links)
        cased = _recased([bare(word) if self.labels else word for word in words], source)
        ours = _places(source, [token.span.of(source) for token in tokens], self.languages.source)
        theirs = _places(self.finish(words, source), cased, self.languages.target)
        return sorted({(one, other) for i, j in links for one in ours[i] for other in theirs[j]})


def _places(text: str, tokens: Sequence[str], language: str) -> list[set[int]]:
    """For each of the tokens that spell `text`, the numbers of its words between spaces.

    A mark that touches a word has none, or its links would pass to that word. Unspaced text has no such
    words, and goes by its tokens.
    """
    if trait(language, "unspaced"):
        return [{number} for number in range(len(tokens))]
    words = text.split()
    owners = (number for number, word in enumerate(words) for _ in word)
    places = [set(islice(owners, len("".join(token.split())))) for token in tokens]
    return [
        {number for number in own if _is_wordlike(token) or not _is_wordlike(words[number])}
        for token, own in zip(tokens, places, strict=True)
    ]


def _is_wordlike(text: str) -> bool:
    return any(map(str.isalnum, text))


def _recased(words: Sequence[str], source: str) -> list[str]:
    """Words such as `iPhone`, addresses and placeholders keep their case at the start of a sentence."""
    if source.isupper() and " " in source:
        return [word if word in source else word.upper() for word in words]
    cased = list(words)
    starts = sentence_starts(words)
    # A later full stop more often ends an abbreviation, unless the source has several sentences too.
    for place in islice(starts, 1 + len(_INNER_SENTENCE_END.findall(source))):
        word, before = words[place], words[max(place - 2, 0) : place]
        if any(map(str.isalnum, words[:place])):
            is_start = ":" not in before and (before[-1] != "." or len(before[0]) > _LONGEST_ABBREVIATION)
        else:
            is_start = not next(filter(str.isalnum, source), "").islower()
        if is_start and word.islower() and word.replace("-", "").replace("'", "").isalpha():
            cased[place] = word[0].title() + word[1:]
    return cased
