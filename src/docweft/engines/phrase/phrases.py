"""The ways to translate each span of some sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.table import PhraseTable
from docweft.engines.phrase.tokenising import Token
from docweft.engines.phrase.vocabulary import GrowingVocabulary
from docweft.search.problem import Ints, Options
from docweft.search.ragged import offsets_of, ranges, take_rows


class Addition(NamedTuple):
    """An option that is not in the table. `score` stands for each of the table's scores."""

    sentence: int
    start: int
    end: int
    words: Sequence[str]
    score: float = 0.0
    is_unknown: bool = False


@dataclass(frozen=True, eq=False)
class Phrases:
    """Everything from `options` on has a row for each option."""

    texts: Sequence[str]
    tokens: Sequence[Sequence[Token]]
    vocabulary: list[str]
    """The target words that occur here, each once."""
    options: Options
    scores: NDArray[np.float32]
    reordering: NDArray[np.float32]
    """Six columns or none."""
    is_unknown: NDArray[np.bool_]
    """Whether the option copies a word that the table lacks."""
    word_offsets: Ints
    words: Ints
    link_offsets: Ints
    links: Ints = field(repr=False)
    """Rows of a source and a target position within the option."""

    def __len__(self) -> int:
        return len(self.scores)

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.word_offsets).astype(np.int32)

    @cached_property
    def sentence_offsets(self) -> Ints:
        """Where each sentence begins, when source tokens are numbered through the document."""
        return offsets_of(self.options.sentence_lengths)

    @cached_property
    def first_tokens(self) -> Ints:
        """Each option's first source token, in that numbering."""
        return self.sentence_offsets[self.options.sentence] + self.options.start

    def target(self, option: int) -> list[str]:
        words = self.words[self.word_offsets[option] : self.word_offsets[option + 1]]
        return [self.vocabulary[word] for word in words.tolist()]

    def source(self, option: int) -> list[str]:
        tokens = self.tokens[self.options.sentence[option]]
        return [token.text for token in tokens[self.options.start[option] : self.options.end[option]]]

    def links_of(self, option: int) -> list[tuple[int, int]]:
        return [
            (i, j) for i, j in self.links[self.link_offsets[option] : self.link_offsets[option + 1]].tolist()
        ]

    def translation(self, row: Sequence[int]) -> list[str]:
        offsets, words, spelt = self.word_offsets.data, self.words.data, self.vocabulary
        return [spelt[word] for option in row for word in words[offsets[option] : offsets[option + 1]]]

    def alignment(self, row: Sequence[int]) -> list[tuple[int, int]]:
        """Positions in the source sentence, and in the translation that the options make."""
        links, written = [], 0
        for option in row:
            links += [(self.options.start.item(option) + i, written + j) for i, j in self.links_of(option)]
            written += self.sizes.item(option)
        return sorted(links)

    def options_within(self, sentence: int) -> NDArray[np.intp]:
        return np.arange(
            *np.searchsorted(self.options.sentence, np.array([sentence, sentence + 1], np.int32))
        )

    def only(self, rows: NDArray[np.intp]) -> "Phrases":
        word_offsets, words = take_rows(self.word_offsets, self.words, rows)
        link_offsets, links = take_rows(self.link_offsets, self.links, rows)
        options = self.options
        return replace(
            self,
            options=Options(
                options.sentence_lengths, options.sentence[rows], options.start[rows], options.end[rows]
            ),
            scores=self.scores[rows],
            reordering=self.reordering[rows],
            is_unknown=self.is_unknown[rows],
            word_offsets=word_offsets,
            words=words,
            link_offsets=link_offsets,
            links=links,
        )

    def with_additions(self, additions: Sequence[Addition]) -> "Phrases":
        if not additions:
            return self
        vocabulary = GrowingVocabulary(self.vocabulary)
        words = [[vocabulary[word] for word in one.words] for one in additions]
        links = [list(product(range(one.end - one.start), range(len(one.words)))) for one in additions]
        options = self.options
        sentence, start, end = (
            _extended(column, [one[index] for one in additions])
            for index, column in enumerate((options.sentence, options.start, options.end))
        )
        joined = replace(
            self,
            vocabulary=list(vocabulary),
            options=Options(options.sentence_lengths, sentence, start, end),
            scores=_extended(self.scores, [[one.score] * self.scores.shape[1] for one in additions]),
            reordering=np.pad(self.reordering, ((0, len(additions)), (0, 0))),
            is_unknown=_extended(self.is_unknown, [one.is_unknown for one in additions]),
            word_offsets=offsets_of(_extended(self.sizes, list(map(len, words)))),
            words=_extended(self.words, list(chain.from_iterable(words))),
            link_offsets=offsets_of(_extended(np.diff(self.link_offsets), list(map(len, links)))),
            links=_extended(self.links, list(chain.from_iterable(links))),
        )
        return joined.only(np.argsort(joined.first_tokens.astype(np.int64) << 32 | end, kind="stable"))


def _extended(array: NDArray, rows: list) -> NDArray:
    return np.concatenate([array, np.array(rows, array.dtype).reshape(len(rows), *array.shape[1:])])


def table_phrases(
    table: PhraseTable,
    texts: Sequence[str],
    tokens: Sequence[Sequence[Token]],
    limit: int | None,
    weights: Sequence[float],
) -> Phrases:
    """The `limit` best entries of each span, by the weighted sum of their scores."""
    found = table.lookup([[token.text for token in sentence] for sentence in tokens], limit, weights)
    is_used = np.zeros(len(table.target_vocabulary), bool)
    is_used[found.target_words] = True
    spelled = table.target_vocabulary.words
    return Phrases(
        texts=texts,
        tokens=tokens,
        vocabulary=[spelled[word] for word in np.flatnonzero(is_used).tolist()],
        options=Options(np.array(list(map(len, tokens)), np.int32), found.sentence, found.start, found.end),
        scores=found.scores,
        reordering=found.reordering,
        is_unknown=np.zeros(len(found.scores), bool),
        word_offsets=found.target_offsets,
        words=(np.cumsum(is_used, dtype=np.int32) - 1)[found.target_words],
        link_offsets=found.link_offsets,
        links=found.links.astype(np.int32),
    )


def unknown_words(phrases: Phrases, settled: Sequence[Addition] = ()) -> list[Addition]:
    """A copy of each word that has no option of its own, unless a `settled` option covers it."""
    options, offsets = phrases.options, phrases.sentence_offsets
    is_known = np.zeros(offsets[-1], bool)
    is_known[phrases.first_tokens[options.end - options.start == 1]] = True
    firsts = np.array([offsets[one.sentence] + one.start for one in settled], np.int64)
    is_known[ranges(firsts, np.array([one.end - one.start for one in settled], np.int64))] = True
    positions = np.flatnonzero(~is_known)
    sentences = np.searchsorted(offsets, positions, side="right") - 1
    return [
        Addition(sentence, start, start + 1, [phrases.tokens[sentence][start].text], is_unknown=True)
        for sentence, start in zip(sentences.tolist(), (positions - offsets[sentences]).tolist(), strict=True)
    ]
