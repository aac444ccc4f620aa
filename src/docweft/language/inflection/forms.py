"""The forms that a word can take, from a language's `forms.toml` and its word list."""

import mmap
import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

import simplemma

from docweft.language.inflection.cells import Number
from docweft.language.locales import locale_table
from docweft.runtime.cache import built_once

FORMS = "forms.toml"
Role = Literal["determiner", "adjective", "verb"]
Row = dict[str, frozenset[Number]]
"""Forms or endings, each with the numbers that it can show."""

_NUMBERS: tuple[Number, Number] = ("sg", "pl")
_SHORTEST_STEM = 2
_LONG_ROW = 5


class Cell(NamedTuple):
    number: Number
    case: int


Reading = tuple[str, Cell]
"""A gender and a cell."""


class Inflection(NamedTuple):
    role: Role
    forms: Row


class Forms:
    """Words go in and come out in lower case, with a plain apostrophe."""

    def __init__(self, language: str) -> None:
        self.language, self.table = language, locale_table(language, "forms")
        self._listed: dict[str, Inflection] = {}
        self._endings: list[Inflection] = []
        roles: tuple[Role, ...] = ("determiner", "adjective", "verb")
        for role in roles:
            for row in map(_row, self.table.get(f"{role}s", ())):
                self._listed = dict.fromkeys(row, Inflection(role, row)) | self._listed
            self._endings += [Inflection(role, _row(row)) for row in self.table.get(f"{role}_endings", ())]
        self._declensions, self._genders = {}, {}
        for genders, _, text in (row.rpartition(":") for row in self.table["nouns"]):
            name = text.split()[0].strip("-")
            self._declensions[name], self._genders[name] = _declension(text), set(genders)
        self._agreeing: dict[str, set[Reading]] = defaultdict(set)
        for gender, text in self.table.get("agreeing", {}).items():
            for cell, endings in _declension(text).items():
                for ending in endings:
                    self._agreeing[ending].add((gender, cell))
        self.has_cases = len(self._declensions[""]) > len(_NUMBERS)
        self.all_genders = set(self.table.get("agreeing", "-"))
        self._any = {(gender, cell) for gender in self.all_genders for cell in self._declensions[""]}
        closed = (self.table["links"], self.table["joiners"], *self.table.get("prepositions", {}).values())
        self.function_words = frozenset(" ".join(closed).split())
        self._coined = tuple(self.table.get("coined_adjectives", "").split())
        self.inflection = lru_cache(maxsize=1 << 16)(self._inflection)
        self.declension = lru_cache(maxsize=1 << 12)(self._declined)

    def is_word(self, word: str) -> bool:
        return bool(word) and simplemma.is_known(word, lang=self.language)

    def lemma(self, word: str) -> str:
        return simplemma.lemmatize(word, lang=self.language).lower()

    def plainly(self, word: str) -> str:
        """Without the marks that a writer may leave out."""
        return word.translate(str.maketrans(self.table.get("optional_marks", {})))

    def is_listed(self, word: str) -> bool:
        return word in self._listed

    def may_precede(self, word: str, following: str) -> bool:
        """By sound alone: *an* and *l'* need a vowel."""
        return all(
            re.match(before, following, re.IGNORECASE)
            for words, before in self.table.get("sounds", ())
            if re.fullmatch(words, word)
        )

    def cases_after(self, word: str) -> str:
        """The names of those that a preposition governs."""
        return " ".join(
            case for case, words in self.table.get("prepositions", {}).items() if word in words.split()
        )

    def cells_of(self, noun: str) -> set[Cell]:
        return {cell for cell, forms in self.declension(self.lemma_of_noun(noun)).items() if noun in forms}

    def cells_by_ending(self, noun: str) -> set[Cell]:
        """For a form that no paradigm explains."""
        return {
            cell
            for declension in self._declensions.values()
            for cell, endings in declension.items()
            if noun.endswith(tuple(filter(None, endings))) or (cell.number == "sg" and "" in endings)
        }

    def is_explained(self, noun: str) -> bool:
        return self.is_word(noun) and self.lemma(noun) == self.lemma_of_noun(noun)

    def lemma_of_noun(self, noun: str) -> str:
        """The word list gives a form one lemma, which may be a verb's. Then the noun is its own."""
        lemma = self.lemma(noun)
        return lemma if any(noun in forms for forms in self.declension(lemma).values()) else noun

    def ending(self, lemma: str) -> str:
        """That which names its declension."""
        return max(filter(lemma.endswith, self._declensions), key=len)

    def genders(self, lemma: str) -> set[str]:
        """Empty where only the judge knows."""
        return self._genders[self.ending(lemma)]

    def cells_agreed(self, word: str, genders: set[str]) -> set[Cell]:
        """Those in which a word agrees with a noun of one of the genders."""
        return {cell for gender, cell in self.readings(word) if gender in genders}

    def readings(self, word: str) -> set[Reading]:
        """Of a word that agrees. One that has no rival in its number fits any gender, as *grande* does."""
        ending = max(filter(word.endswith, self._agreeing), key=len, default="")
        found = self._agreeing.get(ending, set())
        if not (one := self.inflection(word)):
            return found
        numbers = one.forms[word]
        if self.has_cases:
            return {each for each in found if each[1].number in numbers} or found
        is_alone = sum(bool(own & numbers) for own in one.forms.values()) == 1
        return {each for each in (self._any if is_alone or not found else found) if each[1].number in numbers}

    def noun_readings(self, noun: str) -> set[Reading]:
        genders = self.genders(self.lemma_of_noun(noun)) or self.all_genders
        return {(gender, cell) for gender in genders for cell in self.cells_of(noun)}

    def in_gender(self, word: str, gender: str) -> str | None:
        """The form that stands for a singular one, in the same case, with a noun of this gender."""
        one = self.inflection(word)
        cells = sorted(cell for _, cell in self.readings(word) if cell.number == "sg")
        forms = (
            [form for form in one.forms if (gender, cells[0]) in self.readings(form)] if one and cells else []
        )
        return next(filter(self.is_word, forms), next(iter(forms), None))

    def may_decline(self, noun: str) -> bool:
        """Not in another script, as *plugin* in Russian."""
        return noun[-1].isalpha() and _script(noun[-1]) == _script(self.table["joiners"][0])

    def is_surely_adjective(self, word: str) -> bool:
        one = self.inflection(word)
        if one is None or one.role == "verb" or len(one.forms) <= _LONG_ROW:
            return False
        # *Plnění* is a noun in the word list, and a plural of *plněný* too.
        return (
            self.is_listed(word)
            or word == next(iter(one.forms))
            or not self.is_word(word)
            or self.lemma(word) != word
        )

    def _inflection(self, word: str) -> Inflection | None:
        """The forms of a word that agrees with a noun; None for any other."""
        if word in self._listed:
            return self._listed[word]
        fitting = list(self._fitting(word))
        if long := [one for one in fitting if len(one.forms) > _LONG_ROW]:
            return min(long, key=lambda one: sum(not self.is_word(form) for form in one.forms))
        # *Rosse* and *rossi* fit the row of *grande* too, and *frequente* that of *rosso*.
        adjectives = [one for one in fitting if one.role == "adjective"]
        kept = list(filter(self._has_its_lemma, adjectives)) or [
            one
            for one in adjectives
            if not any(one.forms.keys() < other.forms.keys() for other in adjectives)
        ]
        fitting = [one for one in fitting if one in kept or one not in adjectives]
        forms: Row = {}
        for one in fitting:
            forms |= {form: numbers | forms.get(form, frozenset()) for form, numbers in one.forms.items()}
        return Inflection(max(fitting, key=lambda one: len(one.forms)).role, forms) if fitting else None

    def _fitting(self, word: str) -> Iterator[Inflection]:
        for role, endings in self._endings:
            stems = (word.removesuffix(ending) for ending in endings if word.endswith(ending))
            for stem in (stem for stem in stems if len(stem) >= _SHORTEST_STEM):
                forms = {stem + ending: numbers for ending, numbers in endings.items()}
                known = {form: numbers for form, numbers in forms.items() if self.is_word(form)}
                if self._is_borne_out(word, stem, forms, known):
                    yield Inflection(role, forms)
                # Any two words may differ by an ending, but hardly four.
                elif (
                    word in known
                    and len(forms) <= _LONG_ROW
                    and (len(known) > 3 or (known == forms and self._are_kin(known)))
                ):
                    yield Inflection(role, known)

    def _is_borne_out(self, word: str, stem: str, forms: Row, known: Row) -> bool:
        """Whether a whole row is the word's, though the word list lacks some of its forms."""
        first = next(iter(forms))
        is_coined = len(stem) > 4 and first.endswith(self._coined)
        if len(forms) <= _LONG_ROW:
            # A participle has its verb's lemma.
            return is_coined and bool(known) and not any(self.lemma(form) in forms for form in known)
        # Only adjectives have the long endings.
        long = sorted(len(form) - len(stem) for form in known if len(form) > len(stem) + 1)
        is_plain = (len(stem) > _SHORTEST_STEM and len(known) > 4) or known == forms
        is_rare = not self.is_word(word) or (first in known and self.lemma(word) == first)
        return (len(long) > 2 and long[-1] > 2 and is_plain) or (is_coined and is_rare)

    def _has_its_lemma(self, one: Inflection) -> bool:
        first, *others = one.forms
        return first in map(self.lemma, others)

    def _are_kin(self, words: Row) -> bool:
        return len(set(map(self.lemma, words))) < len(words)

    def _declined(self, lemma: str) -> dict[Cell, tuple[str, ...]]:
        """A noun that the word list lacks takes the first ending of each cell."""
        endings, stem = self._declensions[self.ending(lemma)], lemma.removesuffix(self.ending(lemma))
        if not self.is_word(lemma):
            return {cell: (stem + own[0],) for cell, own in endings.items()}
        listed = self._paradigm(lemma)
        every = sorted(
            {ending.rstrip("?") for own in endings.values() for ending in own}, key=len, reverse=True
        )

        def with_another_stem(own: tuple[str, ...]) -> list[str]:
            """*Папок* for *папка*, *ręce* for *ręka*."""
            ends = ((form, next(filter(form.endswith, every), None)) for form in listed)
            return [
                form for form, end in ends if end in own and abs(len(form) - len(end or "") - len(stem)) < 2
            ]

        declined = {}
        for cell, own in endings.items():
            usual, rare = [stem + ending for ending in own], [stem + ending.rstrip("?") for ending in own]
            declined[cell] = tuple(
                [form for form in usual if form in listed or form == lemma]
                or [form for form in rare if form in listed]
                or with_another_stem(own)
                or list(filter(self.is_word, usual))
                or usual[:1] * (len(listed) > 1)
                or [lemma]
            )
        return declined

    def _paradigm(self, lemma: str) -> list[str]:
        """The lines are sorted, so it is found by bisection."""
        text, key = self._paradigms, f"{lemma}\t".encode()

        def line_at(offset: int) -> bytes:
            return text[text.rfind(b"\n", 0, offset) + 1 : text.find(b"\n", offset)]

        line = line_at(bisect_left(range(len(text) - 1), key, key=line_at))
        return line.decode().split()[1:] if line.startswith(key) else []

    @cached_property
    def _paradigms(self) -> mmap.mmap:
        with (paradigm_folder(self.language) / "paradigms.tsv").open("rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


@cache
def forms_of(language: str) -> Forms:
    return Forms(language)


def paradigm_folder(language: str) -> Path:
    """The word list turned round, with a line for each lemma."""

    def build(folder: Path) -> None:
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory

        lines: dict[str, str] = defaultdict(str)
        for form, lemma in DefaultDictionaryFactory().get_dictionary(language).items():
            if form.islower():
                lines[lemma] += f"\t{form}"
        rows = sorted(f"{lemma}{forms}\n".encode() for lemma, forms in lines.items())
        (folder / "paradigms.tsv").write_bytes(b"".join(rows))

    return built_once(f"lexicons/{language}-paradigms-2-simplemma-{version('simplemma')}", build)


def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]


def _row(text: str) -> Row:
    row: Row = {}
    for number, half in zip(_NUMBERS, text.split("|"), strict=False):
        for form in (one.strip("-") for one in half.split()):
            row[form] = row.get(form, frozenset()) | {number}
    return row


def _declension(text: str) -> dict[Cell, tuple[str, ...]]:
    return {
        Cell(number, case): tuple(ending.strip("-") for ending in endings.split("/"))
        for number, half in zip(_NUMBERS, text.split("|"), strict=True)
        for case, endings in enumerate(half.split())
    }
