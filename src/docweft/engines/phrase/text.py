"""What happens to text on its way into and out of a phrase model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from docweft.document import LanguagePair
from docweft.engines.phrase.labels import Labels, bare, split_label
from docweft.engines.phrase.tokenising import Token, detokenise, split_at_spaces, tokenise
from docweft.engines.phrase.vocabulary import Vocabulary

_SENTENCE_BREAKS = frozenset(".!?:")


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

    def tokenise(self, text: str) -> list[Token]:
        """A source sentence as the phrase table wants it."""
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


def _recased(words: Sequence[str], source: str) -> list[str]:
    """Words that stand in the source as they are, such as `iPhone` and addresses, keep their case."""
    if source.isupper() and len(source.split()) > 1:
        return [word.upper() for word in words]
    at_start = not next(filter(str.isalnum, source), "").islower()
    source_words = source.split()
    cased = []
    for place, word in enumerate(words):
        is_plain = word.islower() and word.replace("-", "").replace("'", "").isalpha()
        cased.append(word[0].title() + word[1:] if at_start and is_plain else word)
        is_abbreviation = word == "." and place > 0 and _goes_on_after(words[place - 1], source_words)
        at_start = (word in {".", "!", "?"} and not is_abbreviation) or (at_start and not word[0].isalnum())
    return cased


def _goes_on_after(word: str, source_words: Sequence[str]) -> bool:
    """A full stop ends a sentence only after a long word, and if one ends inside the source too."""
    return len(word) < 4 or not any(each.endswith(".") for each in source_words[:-1])
