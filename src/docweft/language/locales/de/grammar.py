"""What German adds to the reinflector: compounds, and verbs whose particle stands apart."""

import re
from collections import Counter
from collections.abc import Sequence

from spacy.tokens import Doc
from spacy.tokens import Span as Tokens

from docweft.language.inflection.reinflector import InflectingGrammar
from docweft.language.inflection.rewriting import capitalised
from docweft.language.locales.de.inflection.rules import GermanRules
from docweft.language.locales.de.inflection.vocabulary import TAKES_S


class GermanGrammar(InflectingGrammar):
    def __init__(self) -> None:
        rules = GermanRules()
        super().__init__("de", rules)
        self._vocabulary = rules.vocabulary

    def find(self, term: str, doc: Doc) -> list[Tokens]:
        """Also finds a verb whose particle stands apart (*legen Sie es an*); the span is the verb alone."""
        found = super().find(term, doc)
        for token in doc if term.islower() else ():
            stem = term.removeprefix(token.lower_)
            is_particle = token.tag_ == "PTKVZ" or token.dep_ in ("svp", "compound:prt")
            if is_particle and stem != term and stem in self.rules.lemmas(token.head.lower_):
                found.append(doc[token.head.i : token.head.i + 1])
        return sorted(found, key=lambda span: span.start)

    def parts(self, word: str) -> list[str]:
        if "-" in word.strip("-"):
            return [part for piece in word.split("-") if piece for part in self.parts(piece)]
        lemma = self.word_lemma(word)
        found = self._vocabulary.split(lemma) if lemma[:1].isupper() else None
        if found is None:
            return [lemma]
        return [*self.parts(found[0]), *self.parts(capitalised(found[1]))]

    def compound(self, lemmas: Sequence[str]) -> str:
        if any(lemma.isupper() or not lemma.isalpha() or not self.is_word(lemma) for lemma in lemmas):
            return "-".join(capitalised(lemma).replace(" ", "-") for lemma in lemmas)
        return capitalised("".join([*map(self._linked, lemmas[:-1]), lemmas[-1]]).lower())

    def replace_part(self, word: str, old: str, new: str) -> str | None:
        lemma = self.word_lemma(word)
        pieces = lemma.split("-")
        if len(pieces) > 1:
            changed = [
                new if piece == old else self.replace_part(piece, old, new) or piece for piece in pieces
            ]
            return "-".join(changed) if changed != pieces else None
        found = self._vocabulary.split(lemma)
        if found is None:
            return None
        first, rest = found[0], capitalised(found[1])
        if last := new if rest == old else self.replace_part(rest, old, new):
            start = lemma[: -len(rest)]
            return start + last.lower() if last.istitle() and last.isalpha() else f"{start}-{last}"
        start = new if first == old else self.replace_part(first, old, new) or ""
        return self.compound([start, rest]) if start else None

    def _linked(self, lemma: str) -> str:
        """A word as it begins a compound: as it does in most of those that the word list has."""
        if TAKES_S.search(lemma):
            return lemma + "s"
        if lemma.islower():
            return re.sub(r"e?n$", "", lemma) if self._vocabulary.lemmas(lemma, "verb") else lemma
        votes: Counter[str] = Counter()
        for known in self.rules.lexicon.starting_with(lemma.removesuffix("e")):
            found = self._vocabulary.split(known) if known.isalpha() else None
            if found and found[0] == lemma:
                votes[known[: -len(found[1])]] += 1
        if votes:
            return votes.most_common(1)[0][0]
        found = self._vocabulary.split(lemma)
        if found:
            return lemma[: -len(found[1])] + self._linked(capitalised(found[1])).lower()
        return lemma + "n" if lemma.endswith("e") else lemma


def load() -> InflectingGrammar:
    return GermanGrammar()
