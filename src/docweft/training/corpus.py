"""Raw text to tokenised, truecased sentences of word ids on disk."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docweft.document import LanguagePair
from docweft.engines.phrase.arpa import SPECIAL_WORDS
from docweft.engines.phrase.labels import bare
from docweft.engines.phrase.text import Truecaser, sentence_starts
from docweft.engines.phrase.text_files import fields
from docweft.engines.phrase.tokenising import split_words
from docweft.engines.phrase.vocabulary import GrowingVocabulary, Vocabulary
from docweft.errors import InputError
from docweft.search.ragged import offsets_of
from docweft.training.settings import TrainingSettings
from docweft.training.spilling import DiskArray

BLOCK_SENTENCES = 5_000
_LONGEST_RATIO = 9


class Block(NamedTuple):
    """Some sentences. `start` is the place of their first word in the whole text; `offsets` count from it."""

    start: int
    offsets: NDArray[np.int64]
    words: NDArray[np.int32]


class Sentences:
    def __init__(self, stem: Path) -> None:
        self.words = DiskArray(stem.with_suffix(".words"), np.int32)
        self._offsets = DiskArray(stem.with_suffix(".offsets"), np.int64)
        self._offsets.append(np.zeros(1))

    def __len__(self) -> int:
        return self._offsets.length - 1

    def append(self, sentences: Sequence[list[str]], vocabulary: GrowingVocabulary) -> None:
        self._offsets.append(offsets_of([len(sentence) for sentence in sentences])[1:] + self.words.length)
        self.words.append(vocabulary.ids(chain.from_iterable(sentences)))

    def blocks(self) -> Iterator[Block]:
        for first, last in pairwise([*range(0, len(self), BLOCK_SENTENCES), len(self)]):
            offsets = self._offsets.read(first, last + 1)
            yield Block(int(offsets[0]), offsets - offsets[0], self.words.read(offsets[0], offsets[-1]))


@dataclass(frozen=True)
class Corpus:
    source: Sentences
    target: Sentences
    monolingual: Sentences
    """With the target side of the pairs that were left out."""
    source_truecaser: Truecaser
    target_vocabulary: Vocabulary
    left_out: int

    @property
    def source_vocabulary(self) -> Vocabulary:
        """With the bare form of every labelled word."""
        return self.source_truecaser.known


class _TokenFile:
    """Tokenised sentences that wait on disk until the case of every word has been counted."""

    def __init__(self, path: Path, counts: Counter[str]) -> None:
        self._path, self._counts = path, counts
        path.touch()

    def append(self, sentences: list[list[str]]) -> None:
        self._counts.update(chain.from_iterable(sentences))
        self._counts.subtract(words[place] for words in sentences for place in sentence_starts(words))
        with self._path.open("a", encoding="utf-8", newline="\n") as file:
            file.writelines(" ".join(words) + "\n" for words in sentences)

    def encoded(self, truecaser: Truecaser, vocabulary: GrowingVocabulary) -> Sentences:
        encoded = Sentences(self._path)
        with self._path.open(encoding="utf-8", newline="\n") as file:
            while sentences := [line[:-1].split(" ") for line in islice(file, BLOCK_SENTENCES)]:
                for words in sentences:
                    for place in sentence_starts(words):
                        words[place] = truecaser.usual_form(words[place])
                encoded.append(sentences, vocabulary)
        self._path.unlink()
        return encoded


class CorpusBuilder:
    def __init__(self, work: Path, languages: LanguagePair, settings: TrainingSettings) -> None:
        self._languages, self._settings = languages, settings
        self._source_counts, self._target_counts = Counter[str](), Counter[str]()
        self._source = _TokenFile(work / "source", self._source_counts)
        self._target = _TokenFile(work / "target", self._target_counts)
        self._monolingual = _TokenFile(work / "monolingual", self._target_counts)
        self._left_out = 0

    def add_pairs(self, pairs: Sequence[Sequence[str]]) -> list[bool]:
        """Returns which of them are fit to align."""
        labelled = self._settings.labels is not None
        sources = [self._words(pair[0], self._languages.source, labelled) for pair in pairs]
        targets = [self._words(pair[1], self._languages.target) for pair in pairs]
        fit = list(map(self._is_fit, sources, targets))
        self._source.append([words for words, kept in zip(sources, fit, strict=True) if kept])
        self._target.append([words for words, kept in zip(targets, fit, strict=True) if kept])
        self._monolingual.append(
            [words for words, kept in zip(targets, fit, strict=True) if words and not kept]
        )
        self._left_out += fit.count(False)
        return fit

    def add_monolingual(self, lines: Iterable[str]) -> None:
        self._monolingual.append(
            [words for line in lines if (words := self._words(line, self._languages.target))]
        )

    def _words(self, text: str, language: str, labelled: bool = False) -> list[str]:
        words = fields(text) if self._settings.tokenised else split_words(text, language, labelled=labelled)
        if "s>" in text:
            # Sentence marks in the text would pass for the language model's own.
            return [SPECIAL_WORDS[0] if word in SPECIAL_WORDS else word for word in words]
        return words

    def _is_fit(self, source: list[str], target: list[str]) -> bool:
        shorter, longer = sorted([len(source), len(target)])
        return 0 < longer <= min(self._settings.max_sentence_length, _LONGEST_RATIO * shorter)

    def finished(self) -> Corpus:
        if not self._source_counts:
            raise InputError(
                f"no {self._languages.source}-{self._languages.target} sentence pairs of 1 to"
                f" {self._settings.max_sentence_length} words were found to train on"
            )
        source_forms, target_forms = (
            self._usual_forms(self._source_counts),
            self._usual_forms(self._target_counts),
        )
        source_vocabulary, target_vocabulary = GrowingVocabulary(), GrowingVocabulary(SPECIAL_WORDS)
        source = self._source.encoded(Truecaser(source_forms), source_vocabulary)
        target = self._target.encoded(Truecaser(target_forms), target_vocabulary)
        monolingual = self._monolingual.encoded(Truecaser(target_forms), target_vocabulary)
        if self._settings.labels:
            source_vocabulary.ids([bare(word) for word in source_vocabulary])
        truecaser = Truecaser(source_forms, source_vocabulary.frozen())
        return Corpus(source, target, monolingual, truecaser, target_vocabulary.frozen(), self._left_out)

    def _usual_forms(self, counts: Counter[str]) -> Vocabulary:
        if self._settings.tokenised:
            return Vocabulary([])
        unlabelled = Counter[str]()
        for token, count in counts.items():
            unlabelled[bare(token)] += count
        # Later forms win: the most frequent, and lower case in a tie.
        ranked = sorted((+unlabelled).items(), key=lambda counted: (counted[1], counted[0]))
        return Vocabulary(list({form.lower(): form for form, _ in ranked}.values()))
