"""Carries letters past a model that has no token for them.

On the way in, such a letter loses its accent. On the way out, names get theirs back, and a gap that the
model left (*c_ur*, *_sterreich*) takes the letter that makes a word.
"""

import unicodedata
from collections.abc import Callable
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from statistics import median

import regex

from docweft.language.dictionary import is_word
from docweft.language.locales import trait

GAP = "\ue000"
"""Stands for the unknown token in decoded text."""

_WORD = regex.compile(rf"[\p{{L}}\p{{M}}{GAP}]+")
_WITHOUT_DECOMPOSITION = dict(zip("øØłŁđĐðÐı", "oOlLdDdDi", strict=True))
_WITHOUT_DECOMPOSITION |= {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "þ": "th", "Þ": "Th", "ß": "ss"}
_PLAIN_PUNCTUATION = dict(zip("‘’‚ʼ´‹›“”„«»–—‑−", "'''''''\"\"\"\"\"----", strict=True))
# The commonest come first, and win where several letters would make a word.
_LETTERS = "œÀÖÄÜÉÇïëÈÊÎÔÂŒȘȚșț" + "".join(filter(str.isalpha, map(chr, range(0xC0, 0x180))))
_DIGRAPHS = {"oe": "œ", "Oe": "ŒÖ", "Ae": "Ä", "Ue": "Ü"}
_SHORTEST_STEM = 4


class Speller:
    def __init__(
        self, can_read: Callable[[str], bool], can_write: Callable[[str], bool], language: str
    ) -> None:
        self._language = language
        self._can_read = cache(can_read)
        self._missing = [letter for letter in dict.fromkeys(_LETTERS) if not can_write(letter)]

    def readable(self, text: str) -> str:
        """`text` with the plain form of each character that the model cannot read."""
        return text if text.isascii() else "".join(map(self._readable_character, text))

    def _readable_character(self, character: str) -> str:
        if self._can_read(character):
            return character
        plain = _WITHOUT_DECOMPOSITION.get(character) or _PLAIN_PUNCTUATION.get(character)
        if not plain and character.isalpha():
            plain = unicodedata.normalize("NFD", character)[0]
        return plain or character

    def respelled(self, translation: str, source: str) -> str:
        """The translation in its true spelling; gaps that no letter fills stay."""
        words = _WORD.findall(source)
        # A name is told from a word that was translated by its capital.
        names = {
            plain: word for word in words if word[0].isupper() and (plain := self.readable(word)) != word
        }
        for word in words:
            names.pop(word, None)
        if not names and not regex.search("|".join([GAP, *_DIGRAPHS]), translation):
            return translation
        return _WORD.sub(lambda match: self._respelled_word(match[0], names, words), translation)

    def _respelled_word(self, word: str, names: dict[str, str], source_words: list[str]) -> str:
        if word in names:
            return names[word]
        if word.removesuffix("s") in names:
            return names[word[:-1]] + "s"
        if GAP in word:
            return self._filled(word, source_words)
        if word not in source_words:
            for digraph, letters in _DIGRAPHS.items():
                for letter in letters if digraph in word else ():
                    joined = word.replace(digraph, letter, 1)
                    if letter in self._missing and is_word(joined, self._language):
                        return joined
        return word

    def _filled(self, word: str, source_words: list[str]) -> str:
        spellings = [word.replace(GAP, letter) for letter in self._missing]
        # A compound may be missing from the dictionary while its first part is there.
        shortest = max(word.rindex(GAP) + 2, 2 if word[0] == GAP else _SHORTEST_STEM)
        for length in range(len(word), min(len(word), shortest) - 1, -1):
            for spelling in spellings:
                stem = spelling[:length]
                if is_word(stem, self._language) or (
                    (ligatures := trait(self._language, "ligatures"))
                    and is_word(stem.translate(str.maketrans(ligatures)), self._language)
                ):
                    return spelling
        # A learned word or a name is spelled much as in the source: Mesozoic, Mésozoïque.
        plain = {self.readable(spelling): spelling for spelling in reversed(spellings)}
        for cognate in get_close_matches(word, source_words, 1):
            ratios = {
                one: SequenceMatcher(None, one, self.readable(cognate)).ratio() for one in reversed(plain)
            }
            if max(ratios.values(), default=0) > median(ratios.values() or [0]):
                return plain[max(ratios, key=ratios.__getitem__)]
        return word
