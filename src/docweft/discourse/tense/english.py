"""English finite verb phrases, each taken as a whole: "was born", "did not know"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

SIMPLE_PAST = "simple past"
_FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
_HELPING = ("aux", "auxpass")


class VerbPhrase(NamedTuple):
    sentence: int
    verbs: tuple[Token, ...]
    """The finite verb first, and the main verb last."""

    @property
    def main(self) -> Token:
        return self.verbs[-1]

    @property
    def is_passive(self) -> bool:
        return self.main.tag_ in ("VBN", "VBD") and len(self.verbs) > 1 and self.verbs[-2].lemma_ != "have"

    @property
    def subject(self) -> Token | None:
        """A verb without one shares that of the verb that it is joined to."""
        verb = self.main
        while True:
            subject = next((one for one in verb.children if one.dep_ in ("nsubj", "nsubjpass", "expl")), None)
            if subject or verb.dep_ != "conj":
                return subject
            verb = verb.head

    @property
    def form(self) -> str:
        finite = self.verbs[0]
        time = finite.lower_ if finite.tag_ == "MD" else "past" if finite.tag_ == "VBD" else "present"
        aspects = ["perfect"] * any(
            one.lemma_ == "have" or one.lower_[-2:] in ("ve", "'d", "’d") for one in self.verbs[:-1]
        )
        aspects += ["progressive"] * any(one.tag_ == "VBG" for one in self.verbs[1:])
        return " ".join([time, *aspects] if aspects else ["simple", time])


def verb_phrases(sentence: int, doc: Doc) -> Iterator[VerbPhrase]:
    for token in doc:
        if token.tag_ not in _FINITE:
            continue
        is_helper = token.dep_ in _HELPING and token.head.i > token.i
        main = token.head if is_helper else token
        verbs = (*(one for one in main.lefts if one.dep_ in _HELPING and one.tag_ != "TO"), main)
        if verbs[0] == token:
            yield VerbPhrase(sentence, verbs)


def simple_pasts(sentence: int, doc: Doc) -> Iterator[VerbPhrase]:
    return (phrase for phrase in verb_phrases(sentence, doc) if phrase.form == SIMPLE_PAST)
