"""What an English sentence says to its addressee, and how a translation words that."""

from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Token

from docweft.discourse.turns import SECOND_PERSON, commands
from docweft.formats.cast import Formality
from docweft.language.inflection.lexicon import word_set
from docweft.language.inflection.rewriting import Rewrite, cased_like
from docweft.language.pairs import Pair

_SEVERAL = frozenset(
    {"both", "all", "two", "three", "four", "guys", "folks", "people", "lot", "each", "kids"}
)
_CAUSATIVES = frozenset({"let", "make", "help"})
_HELPERS = frozenset({"aux", "auxpass", "neg", "prt", "intj", "punct", "advmod"})
_SPOKEN = frozenset({"please", "!", "me", "us"})
_SOME = word_set("all both each one two three some any many most none either neither those few rest several")
_CROWDS = frozenset(
    {"everyone", "everybody", "gentlemen", "ladies", "folks", "guys", "children", "kids", "all"}
)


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


def appeal_of(doc: Doc, start: int, *, to_several: bool) -> Appeal | None:
    """`to_several` says that those last spoken to were several."""
    pronouns = [token for token in doc[start:] if token.lower_ in SECOND_PERSON]
    verbs = commands(doc, start)
    if not pronouns and not verbs:
        return None
    return Appeal(pronouns, verbs, to_several or any(map(_is_plural, pronouns)) or calls_several(doc))


def calls_several(doc: Doc) -> bool:
    """*Children, ...*, *Dear colleagues*, *Anna and Paul, ...*."""
    for token in doc:
        before, after = doc[max(token.i - 3, 0) : token.i], doc[token.i + 1 : token.i + 2].text
        opening = [word.lower_ for word in before]
        is_greeted = "dear" in opening or opening[-1:] in (["hi"], ["hello"], ["hey"])
        is_set_off = not opening or (opening[-1] == "," and token.i >= len(doc) - 2)
        is_pair = token.i == 2 and opening[-1] == "and" and token.text[0].isupper()
        is_several = token.lower_ in _CROWDS or (token.tag_ in ("NNS", "NNPS") and token.lower_ != "thanks")
        if after in ("", ",", "!", ".", ":", "?") and (
            is_pair or (is_several and (is_greeted or is_set_off))
        ):
            return is_greeted or is_pair or token.lower_ in _CROWDS or after == ","
    return False


def _is_plural(pronoun: Token) -> bool:
    if pronoun.lower_ != "you":
        return pronoun.lower_ == "yourselves"
    doc, index = pronoun.doc, pronoun.i
    following = [word.lower_ for word in doc[index + 1 : index + 3]]
    if following[1:] and doc[index + 1].pos_ == "AUX":
        following = following[1:]
    is_counted = bool(following) and following[0] in _SEVERAL
    if is_counted and pronoun.dep_ == "dative":
        is_counted = following[0] in ("both", "guys")  # I send you two books.
    is_part = index > 1 and doc[index - 1].lower_ == "of" and doc[index - 2].lower_ in _SOME
    predicates = (word for word in pronoun.head.rights if word.dep_ == "attr" and pronoun.dep_ == "nsubj")
    is_joined = pronoun.dep_.startswith("nsubj") and any(word.dep_ == "conj" for word in pronoun.rights)
    return is_counted or is_part or is_joined or any(word.tag_ == "NNS" for word in predicates)
