"""What an English sentence says to its addressee, and how a translation words that."""

from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Token

from docweft.formats.cast import Formality
from docweft.language.inflection.rewriting import Rewrite, cased_like
from docweft.language.pairs import Pair

_CAUSATIVES = frozenset({"let", "make", "help"})
_HELPERS = frozenset({"aux", "auxpass", "neg", "prt", "intj", "punct", "advmod"})
_SPOKEN = frozenset({"please", "!", "me", "us"})


@dataclass(frozen=True)
class Appeal:
    pronouns: list[Token]
    commands: list[Token]
    plural: bool
    """Whether it is plainly aimed at several people."""

    @property
    def subjects(self) -> list[Token]:
        """In *let you go* it is an object, though the parser makes it the subject of *go*."""
        return [
            word
            for word in self.pronouns
            if word.dep_ in ("nsubj", "nsubjpass")
            and not (word.head.dep_ == "ccomp" and word.i and word.nbor(-1).lemma_ in _CAUSATIVES)
        ]

    @property
    def possessives(self) -> list[Token]:
        return [word for word in self.pronouns if word.lower_ in ("your", "yours")]

    @property
    def objects(self) -> list[Token]:
        return [word for word in self.pronouns if word.lower_ == "you" and word not in self.subjects]

    @property
    def is_spoken(self) -> bool:
        """Whether the source speaks to someone, as against naming or describing what a command does."""
        doc = [*self.pronouns, *self.commands][0].doc
        return any(word.lower_ in _SPOKEN for word in doc)

    def has_lost_commands(self, uses: "list[Use]") -> bool:
        """An informal command looks like many another word, so one may have been missed."""
        verbs = sum(one.is_verb for one in uses)
        return bool(self.commands) and (self.unmatched(uses) > 0 or verbs < _listed_verbs(self.commands[0]))

    def is_ordered_by(self, pair: Pair, word: Token) -> bool:
        """Whether a word that opens a clause of the translation renders one of the commands."""
        sources = pair.sources_of(word)
        if any(
            one in self.commands
            or (one.head in self.commands and (one.dep_ in _HELPERS or one.tag_ == "PRP"))
            for one in sources
        ):
            return True
        # Short verbs align badly, but a command that comes first stays first.
        is_first = all(one.is_punct or one.is_stop or one.lower_ == "favor" for one in pair.target[: word.i])
        is_first &= word.i <= 4 and not any(
            one.tag_.startswith(("NN", "PRP")) for one in sources if one.i > 1
        )
        return (
            is_first
            and bool(self.commands)
            and all(one.dep_ in _HELPERS for one in pair.source[: self.commands[0].i])
        )

    def unmatched(self, uses: "list[Use]") -> int:
        """How many more clauses address someone in the source than were found in the translation."""
        return len(self.subjects) + len(self.commands) - sum(one.is_verb for one in uses)


class Use(NamedTuple):
    """A word of the translation that shows a form of address."""

    token: Token
    form: Formality
    words: Rewrite | None
    """The same in the other form; None if that cannot be written."""
    plural: bool = False
    firm: bool = True
    """False where the word may be something else, or the rewriting is a guess."""
    is_verb: bool = False


def _listed_verbs(first: Token) -> int:
    """The parser may take one command of a list for a noun: *Subscribe, get news, or contribute*."""
    return 1 + sum(word.tag_ == "VB" and not any(word.lefts) for word in first.conjuncts)


def use(token: Token, form: Formality, other: str | None, *, plural: bool = False, firm: bool = True) -> Use:
    words = None if other is None else {token.i: cased_like(other, token.text.lstrip("-"))}
    return Use(token, form, words, plural, firm)


def doubting_if_incomplete(found: list[Use], appeal: Appeal) -> list[Use]:
    """An informal command looks like many another word, so one may have been missed."""
    is_complete = appeal.unmatched(found) <= 0 or not appeal.commands
    return [one if is_complete or one.form == "formal" else one._replace(firm=False) for one in found]
