"""What a translation has made of an *it*, and the edits that give it another of Novák et al.'s classes."""

from collections.abc import Iterator
from typing import Any

from spacy.tokens import Token

from docweft.discourse.it.features import CLASSES
from docweft.document import Edit, Span
from docweft.language.coreference.constructions import predicate_of
from docweft.language.inflection.rewriting import cased_like
from docweft.language.pairs import Pair, span_of

PERSONAL, DEMONSTRATIVE, NULL = CLASSES


class Rendering:
    """`rules` is the target language's module `it`."""

    def __init__(self, pair: Pair, it: Token, rules: Any) -> None:
        self._pair, self._it, self._rules = pair, it, rules
        self.is_subject = it.dep_.startswith("nsubj")
        self._verb = verb = it.head.head if it.dep_ == "pobj" else it.head
        helpers = (one for one in verb.lefts if one.dep_.startswith("aux"))
        self.verbs = sorted({word for one in (verb, *helpers) for word in pair.targets_of(one)})
        self._clause = self._around(self.verbs or pair.targets_of(it))
        self._pronouns = [
            one for one in self._clause if rules.is_demonstrative(one) or rules.genders_shown(one)
        ]
        self.word = next((one for one in self._pronouns if it in pair.sources_of(one)), None)
        if self.word is None and self.is_subject:
            beside = (one for one in self._pronouns if any(abs(one.i - verb.i) < 3 for verb in self.verbs))
            self.word = next((one for one in beside if one.lower_ == "to" and self._is_free(one)), None)

    @property
    def classes(self) -> tuple[str, ...]:
        """A subject that is left out may be of either of two. Empty where the translation does not tell."""
        if self.word is not None:
            return (DEMONSTRATIVE if self._rules.is_demonstrative(self.word) else PERSONAL,)
        is_left_out = self.is_subject and self.verbs and not self._pronouns and not self._may_have_a_noun
        return (PERSONAL, NULL) if is_left_out else ()

    @property
    def place(self) -> Token:
        return self.word if self.word is not None else self.verbs[0]

    @property
    def genders(self) -> set[str]:
        """Those that a personal pronoun, or what agrees with it, leaves open."""
        genders = self._rules.genders_shown(self.word) if self.word is not None else set("mfn")
        for word, forms in self._agreeing():
            genders &= {gender for gender, form in forms.items() if form == word.lower_}
        return genders

    def edits(self, wanted: str, gender: str | None) -> list[Edit]:
        """`gender` is the antecedent's. There are none where the rules are not sure of the wording."""
        gender = gender if wanted == PERSONAL else "n"
        if gender is None or (wanted == NULL and not self.is_subject):
            return []
        if not self.is_subject:
            edit = self._rules.object_as(self.word, gender if wanted == PERSONAL else None)
            return [edit] if edit else []
        edits = [
            Edit(span_of(word), cased_like(forms[gender], word.text))
            for word, forms in self._agreeing()
            if forms[gender] != word.lower_
        ]
        if self.word is None and wanted != DEMONSTRATIVE:
            return edits
        own = (
            self._rules.subject_added(self.verbs)
            if self.word is None
            else self._rules.subject_dropped(self.word)
        )
        return _together(own, edits) if own else []

    def _agreeing(self) -> Iterator[tuple[Token, dict[str, str]]]:
        """The words that take the subject's gender. In *byla to očista* the verb takes the noun's."""
        predicate = predicate_of(self._it)
        if not self.is_subject or (predicate is not None and predicate.pos_ not in ("ADJ", "VERB")):
            return
        is_passive = self._it.dep_ == "nsubjpass"
        qualities = [predicate, *predicate.conjuncts] if predicate is not None else [self._verb] * is_passive
        described = [word for one in qualities for word in self._pair.targets_of(one)]
        for word in self._clause:
            is_verb = word in self.verbs or (self._rules.is_copula(word) and bool(described))
            if forms := self._rules.gendered(word, is_verb=is_verb, is_quality=word in described):
                yield word, forms

    def _around(self, words: list[Token]) -> list[Token]:
        """From the mark before the words to the mark after them."""
        if not words:
            return []
        doc, marks = self._pair.target, [one.i for one in self._pair.target if one.is_punct]
        start = max((at + 1 for at in marks if at < words[0].i), default=0)
        return list(doc[start : min((at for at in marks if at > words[-1].i), default=len(doc))])

    def _is_free(self, word: Token) -> bool:
        return not any(one.pos_ in ("PRON", "DET") for one in self._pair.sources_of(word))

    @property
    def _may_have_a_noun(self) -> bool:
        """Translators often name the thing again. That word then translates *it*, or nothing."""
        return any(
            self._it in (sources := self._pair.sources_of(word)) or (not sources and len(word) > 3)
            for word in self._clause
            if word not in self.verbs and not word.is_stop
        )


def _together(own: Edit, others: list[Edit]) -> list[Edit]:
    """An edit of the word that the pronoun's edit touches becomes a part of that."""
    for other in others:
        if own.span.overlaps(other.span):
            own = Edit(Span(own.span.start, other.span.end), own.replacement + other.replacement[1:])
        elif own.span.start == own.span.end == other.span.end:
            own = Edit(other.span, other.replacement + own.replacement)
    return sorted(
        [own, *(one for one in others if not one.span.overlaps(own.span))], key=lambda one: one.span
    )
