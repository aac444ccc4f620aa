"""Finds the user's terms in a source sentence, and sees whether the translation keeps to them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import regex
from spacy.tokens import Doc, Token
from spacy.tokens import Span as Words

from docweft.discourse.brief import Brief
from docweft.discourse.terms.occurrences import Occurrence, Projector
from docweft.discourse.terms.spotting import spot
from docweft.formats.glossary import GlossaryEntry
from docweft.language.inflection import grammar_for
from docweft.language.locales import lacks_word_spaces, trait
from docweft.language.pairs import Pair, overlap, span_of
from docweft.language.tagging import tagger

_HYPHENS = frozenset("-‐‑–")
_KATAKANA = regex.compile(r"[\p{Katakana}ー]")


@dataclass(frozen=True)
class Match:
    """An occurrence of a glossary term. If the term was kept to, its target is the rendering found."""

    entry: GlossaryEntry
    occurrence: Occurrence
    satisfied: bool
    forbidden: bool = False


class Glossary:
    def __init__(self, brief: Brief) -> None:
        self._languages = brief.languages
        self._by_first_word: dict[str, list[tuple[tuple[str, ...], GlossaryEntry]]] = defaultdict(list)
        # In a glossary typed with a capital on every row, capitals mean nothing.
        translated = [entry for entry in brief.glossary if not entry.do_not_translate]
        self._capitals_count = any(entry.source[0].islower() for entry in translated)
        is_unspaced = lacks_word_spaces(brief.languages.source)
        self._by_first_letter: dict[str, list[GlossaryEntry]] = defaultdict(list)
        for entry in brief.glossary:
            if is_unspaced and not entry.source.isascii():
                self._by_first_letter[entry.source[0]].append(entry)
                continue
            words = _words(tagger(brief.languages.source).make_doc(entry.source))
            if words:
                spelling = tuple(word.text.replace("’", "'") for word in words)
                self._by_first_word[spelling[0].lower()].append((spelling, entry))

    def matches(self, pair: Pair, sentence: int = 0) -> list[Match]:
        found = list(self._longest(pair)) if self._by_first_word or self._by_first_letter else []
        if not found:
            return []
        projector = Projector(pair, self._languages.target)
        occurrences = [
            projector.occurrence(sentence, entry.source, "name" if entry.do_not_translate else "noun", words)
            for entry, words in found
        ]
        entries = [self._as_meant(entry, words) for entry, words in found]
        kept = self._kept(pair, entries, occurrences)
        return [
            Match(entry, replace(occurrence, target=kept[index]), True)
            if index in kept
            else self._unkept(entry, occurrence, entry in (entries[other] for other in kept))
            for index, (entry, occurrence) in enumerate(zip(entries, occurrences, strict=True))
        ]

    def _longest(self, pair: Pair) -> Iterator[tuple[GlossaryEntry, Words]]:
        words = _words(pair.source)
        candidates = []
        for start, word in enumerate(words):
            for key in dict.fromkeys(_forms(word)):
                for spelling, entry in self._by_first_word.get(key, ()):
                    here = words[start : start + len(spelling)]
                    if len(here) == len(spelling) and self._fits(entry, spelling, here):
                        inexact = sum(one != token.text for one, token in zip(spelling, here, strict=True))
                        candidates.append((-len(spelling), inexact, start, entry, here))
        candidates += [
            (-len(entry.source), 0, here[0].i, entry, here) for entry, here in self._unspaced(pair.source)
        ]
        taken: set[int] = set()
        chosen = []
        for *_, entry, here in sorted(candidates, key=lambda candidate: candidate[:3]):
            inside = range(here[0].i, here[-1].i + 1)
            if taken.isdisjoint(inside) and not any(
                map(span_of(here[0], here[-1]).overlaps, pair.source_atoms)
            ):
                taken.update(inside)
                chosen.append((entry, pair.source[inside.start : inside.stop]))
        yield from sorted(chosen, key=lambda match: match[1].start)

    def _unspaced(self, doc: Doc) -> Iterator[tuple[GlossaryEntry, list[Token]]]:
        """A term alone is cut otherwise than in a sentence, so letters are compared, from a word's start."""
        text = doc.text
        for token in doc if self._by_first_letter else ():
            for entry in self._by_first_letter.get(token.text[0], ()):
                if text.startswith(entry.source, token.idx):
                    # A tokeniser's words are whole. Without one, a particle may cling to the term.
                    end = token.idx + len(entry.source)
                    words = doc.char_span(token.idx, end, alignment_mode="expand")
                    rest = text[end : words.end_char] if words else ""
                    if words and not (rest and (token.pos or _KATAKANA.match(rest))):
                        yield entry, list(words)

    def _fits(self, entry: GlossaryEntry, spelling: tuple[str, ...], words: Sequence[Token]) -> bool:
        if not all(one.lower() in _forms(word) for one, word in zip(spelling, words, strict=True)):
            return False
        first, word = spelling[0], words[0]
        if len(first) > 1 and first.isupper() and not word.text.startswith(first):
            return False  # IT is not it
        is_name = entry.do_not_translate or (self._capitals_count and len(spelling) == 1)
        if first[0].isupper() and word.text[0].islower() and is_name:
            return False  # Apple is not apple
        return len(words) > 1 or not self._is_other_part_of_speech(entry, word)

    def _is_other_part_of_speech(self, entry: GlossaryEntry, word: Token) -> bool:
        """A noun's entry says nothing of the verb: *to book* is not *livre*."""
        is_verb = word.pos_ == "VERB" and word.dep_ not in ("amod", "compound") and any(word.children)
        grammar = grammar_for(self._languages.target)
        return is_verb and bool(entry.accepted) and all(map(grammar.is_noun, entry.accepted))

    def _as_meant(self, entry: GlossaryEntry, words: Words) -> GlossaryEntry:
        """Without the capital that a row merely starts with."""
        if entry.do_not_translate or entry.source[0].islower() or (words.start and words.text[0].isupper()):
            return entry
        is_word = grammar_for(self._languages.target).is_word
        lowered = [
            form[0].lower() + form[1:]
            if not trait(self._languages.target, "capitalises_nouns") and form.split()[0].istitle()
            else form
            for form in entry.accepted
        ]
        is_common = words.root.pos_ != "PROPN" and all(is_word(form.split()[0]) for form in lowered)
        return replace(entry, accepted=tuple(lowered)) if is_common else entry

    def _kept(
        self, pair: Pair, entries: list[GlossaryEntry], occurrences: list[Occurrence]
    ) -> dict[int, Words]:
        """Each accepted rendering in the target serves one occurrence: the one aligned to it, if any."""
        offers = [
            (not overlap(words, occurrence.target), -len(words), index, words)
            for index, (entry, occurrence) in enumerate(zip(entries, occurrences, strict=True))
            for form in entry.accepted
            for words in spot(form, pair.target, self._languages.target, verbatim=entry.do_not_translate)
        ]
        kept: dict[int, Words] = {}
        for elsewhere, _, index, words in sorted(offers, key=lambda offer: offer[:3]):
            # One compound can hold two different terms, if both are aligned to it.
            rivals = [other for other in kept if elsewhere or entries[other] == entries[index]]
            if index not in kept and not any(overlap(words, kept[other]) for other in rivals):
                kept[index] = words
        return kept

    def _unkept(self, entry: GlossaryEntry, occurrence: Occurrence, is_kept_nearby: bool) -> Match:
        for form in entry.forbidden:
            for words in spot(form, occurrence.pair.target, self._languages.target):
                if occurrence.target is None or overlap(words, occurrence.target):
                    return Match(entry, replace(occurrence, target=occurrence.target or words), False, True)
        # A term said twice in one sentence may be a pronoun the second time.
        return Match(entry, occurrence, not entry.accepted or (is_kept_nearby and occurrence.target is None))


def _words(doc: Doc) -> list[Token]:
    return [token for token in doc if token.text not in _HYPHENS and not token.is_space]


def _forms(word: Token) -> tuple[str, ...]:
    """Taggers take a capitalised plural for a name and leave its ending on, so drop it here too."""
    lower = word.lower_.replace("’", "'")
    is_plural_name = word.pos_ == "PROPN" and trait(word.lang_, "plural_names") and len(lower) > 3
    return lower, word.lemma_.lower(), lower.removesuffix("s") if is_plural_name else lower
