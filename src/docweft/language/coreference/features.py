"""What the ranker sees of a pronoun, of a mention before it, and of the two together."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from docweft.language.coreference.constructions import CONSTRUCTIONS, constructions
from docweft.language.coreference.lexicon import named_gender, stated_gender
from docweft.language.coreference.mentions import Floats, Mention, meanings

CATEGORIES = ("person", "organization", "place", "thing", "abstract", "time")
KINDS = ("referential", "event", "pleonastic")

_MOST_CANDIDATES = 40
_MOST_SENTENCES = 8
_ROLES = {
    **dict.fromkeys(("nsubj", "nsubjpass"), "subject"),
    **dict.fromkeys(("dobj", "dative"), "object"),
    **{role: role for role in ("pobj", "poss", "attr", "conj", "appos", "ROOT", "npadvmod")},
}
_DETERMINERS = {
    **dict.fromkeys(("a", "an", "another", "some"), "indefinite"),
    **dict.fromkeys(("this", "that", "these", "those"), "demonstrative"),
    **dict.fromkeys(("no", "any", "every", "each"), "quantified"),
    "the": "definite",
}
_TRAITS = (
    *("it", "they", "he", "she", "name", "stand-in", "plural", "coordinated", "reflexive", "m", "f"),
    *dict.fromkeys(_ROLES.values()),
    *dict.fromkeys(_DETERMINERS.values()),
    *("owned", "modified", "main clause", "relative clause", "in a noun phrase", "after of", "place or time"),
    *("first", "quoted", "speaks", "existential", "of a pronoun", "question"),
    *CONSTRUCTIONS,
)
_COLUMN = {trait: column for column, trait in enumerate(_TRAITS)}


def _traits(mention: Mention, *, first: bool, quoted: bool) -> Iterable[str | None]:
    token = mention.token
    head, role = token.head, token.dep_
    yield from (mention.pronoun, _ROLES.get(role), stated_gender(token) or named_gender(token))
    for word in token.lefts:
        yield "owned" if word.dep_ == "poss" else _DETERMINERS.get(word.lower_)
    is_pobj = role == "pobj"
    clause = head.head if is_pobj else head
    siblings = {word.lower_ if word.dep_ == "nsubj" else word.dep_ for word in head.children}
    flags = {
        "name": token.pos_ == "PROPN",
        "stand-in": not mention.pronoun and not mention.is_noun,
        "plural": mention.is_plural,
        "coordinated": mention.is_coordinated,
        "reflexive": token.lower_.endswith(("self", "selves")),
        "modified": any(word.dep_ in ("relcl", "acl", "prep", "appos") for word in token.rights),
        "main clause": clause.dep_ == "ROOT",
        "relative clause": clause.dep_ in ("relcl", "acl"),
        "in a noun phrase": clause.pos_ in ("NOUN", "PROPN"),
        "after of": is_pobj and head.lower_ == "of",
        "place or time": is_pobj and head.lower_ in ("in", "on", "at", "during", "into", "from"),
        "first": first,
        "quoted": quoted,
        "speaks": head.lemma_ in ("say", "tell", "add", "ask"),
        "existential": "expl" in siblings,
        "of a pronoun": role != "nsubj" and bool(siblings & {"it", "they", "he", "she", "this", "that"}),
        "question": token.doc[-1].text == "?",
    }
    yield from (name for name, holds in flags.items() if holds)
    if mention.pronoun == "it":
        yield from constructions(token)


def trait_rows(mentions: Sequence[Mention]) -> Floats:
    rows = np.zeros((len(mentions), len(_TRAITS)), np.float32)
    quotes: dict[int, list[int]] = {}
    for number, mention in enumerate(mentions):
        if mention.sentence not in quotes:
            quotes[mention.sentence] = [word.i for word in mention.token.doc if word.text in '"“”']
        quoted = sum(mark < mention.token.i for mark in quotes[mention.sentence]) % 2 == 1
        first = not number or mentions[number - 1].position < mention.position
        rows[number, [_COLUMN[trait] for trait in _traits(mention, first=first, quoted=quoted) if trait]] = 1
    return rows


class Sheet:
    """A document's mentions as arrays, one row a mention."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.mentions = mentions
        self.traits = trait_rows(mentions)
        self.meanings, self.governors = meanings(mentions), meanings(mentions, of_governors=True)
        self._positions = np.array([mention.position for mention in mentions])
        self._lemmas = [mention.pronoun or mention.token.lemma_.lower() for mention in mentions]
        self._verbs = np.array([mention.governor.lemma for mention in mentions], np.uint64)
        self._heads = np.array([mention.token.head.i for mention in mentions])

    def own_inputs(self) -> Floats:
        """What a mention's own sentence says of it."""
        return np.hstack([self.meanings, self.governors / 2, self.traits / 4])

    def candidates(self, pronoun: int) -> NDArray[np.intp]:
        """The mentions that it may refer to, the nearest first."""
        near = np.arange(pronoun - 1, max(pronoun - _MOST_CANDIDATES, 0) - 1, -1)
        return near[self._positions[pronoun] - self._positions[near] <= _MOST_SENTENCES]

    def pair_rows(self, pronoun: int, guesses: Floats) -> Floats:
        """One row a candidate. `guesses` gives each mention's chances of `CATEGORIES` and `KINDS`."""
        near = self.candidates(pronoun)
        ours, theirs = self.traits[pronoun], self.traits[near]
        gaps = self._positions[pronoun] - self._positions[near]

        def shared(*traits: str) -> Floats:
            columns = [_COLUMN[trait] for trait in traits]
            return theirs[:, columns] @ ours[columns]

        def has(trait: str) -> Floats:
            return theirs[:, _COLUMN[trait]]

        numbers_agree = has("plural") == ours[_COLUMN["plural"]]
        genders_clash = has("m") * ours[_COLUMN["f"]] + has("f") * ours[_COLUMN["m"]]
        same_word = shared("it", "they", "he", "she")
        likeness = guesses[near, : len(CATEGORIES)] @ guesses[pronoun, : len(CATEGORIES)]
        fits = numbers_agree * (1 - genders_clash) * likeness
        counts = Counter(self._lemmas[other] for other in near)
        above = {word.i for word in self.mentions[pronoun].token.ancestors}
        columns = [
            *(gaps == gap for gap in range(3)),
            np.log1p(gaps),
            np.log1p(pronoun - near) / 2,
            np.log1p(np.cumsum(fits) - fits),
            np.log1p(np.cumsum(same_word) - same_word),
            np.log([counts[self._lemmas[other]] for other in near]),
            numbers_agree,
            genders_clash,
            shared("m", "f"),
            same_word,
            likeness,
            shared("subject", "object", "pobj", "poss"),
            shared("quoted"),
            self._verbs[near] == self._verbs[pronoun],
            (gaps == 0) & (self._heads[near] == self._heads[pronoun]),
            (gaps == 0) & np.array([head in above for head in self._heads[near].tolist()], bool),
            (gaps == 0) & np.array([self.mentions[other].token.i in above for other in near], bool),
            *(
                4 * (before[near] @ now[pronoun]) - 1
                for before in (self.meanings, self.governors)
                for now in (self.meanings, self.governors)
            ),
        ]
        own = np.broadcast_to(np.append(ours, guesses[pronoun]), (len(near), len(ours) + guesses.shape[1]))
        return np.column_stack([*columns, theirs, guesses[near], own]).astype(np.float32)

    def kind_inputs(self, pronoun: int, guesses: Floats, chances: Floats) -> Floats:
        """For the last word on an *it*: its own guess, and what its likely antecedents are like."""
        near = self.candidates(pronoun)
        gaps = np.log1p(self._positions[pronoun] - self._positions[near])
        antecedent = chances @ np.column_stack([self.traits[near], guesses[near], gaps])
        return np.hstack([np.log(guesses[pronoun] + 0.01), self.traits[pronoun], antecedent])
