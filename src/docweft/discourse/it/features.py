"""Novák et al.'s features of an *it* (their section 5.2), in groups that can be left out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import log

from docweft.language.coreference import Coreference, Mention
from docweft.language.coreference.constructions import constructions

CLASSES = ("PersPron", "To", "Null")
PAPER_GROUPS = ("anaphoric", "verb", "cooccurrence", "be", "coreference")
GROUPS = (*PAPER_GROUPS, "words")
"""The last is ours: the words around it, and more constructions."""

_WITH_BE = ("nominal predicate", "adjectival predicate", "adjective and clause", "cleft")
_BIN = 0.4

Counts = Mapping[str, list[int]]
"""For each role and verb, how often it came with each of `CLASSES`. The empty key has the totals."""


@dataclass(frozen=True)
class Instance:
    mention: Mention
    features: dict[str, float]
    """Each name begins with its group."""

    @property
    def key(self) -> str:
        token = self.mention.token
        verb = token.head.head if token.dep_ == "pobj" else token.head
        return f"{token.dep_}:{verb.lemma_.lower()}"

    def with_counts(self, counts: Counts) -> dict[str, float]:
        """Adds the binned log of count(verb and class) / (count(verb) count(class)), for two classes."""
        ours, totals = counts.get(self.key), counts[""]
        features = self.features | {f"verb {self.key}": 1.0}
        for index, name in enumerate(CLASSES[:2]):
            if ours and sum(ours[:2]):
                ratio = (ours[index] + 0.5) / (sum(ours[:2]) + 1) / (totals[index] / sum(totals[:2]))
                features[f"cooccurrence {name} {max(round(log(ratio) / _BIN), -3)}"] = 1.0
        return features


def instances(coreference: Coreference) -> Iterator[Instance]:
    for mention, resolution in coreference.pronouns.items():
        token = mention.token
        if token.lower_ != "it":
            continue
        antecedent = max(resolution.antecedents, key=resolution.antecedents.__getitem__, default=None)
        names = [
            f"anaphoric {resolution.kinds['pleonastic'] < 0.5}",
            f"verb role {token.dep_}",
            *(f"{'be' if name in _WITH_BE else 'words'} {name}" for name in constructions(token)),
            f"coreference {resolution.kind}",
            f"words governor {mention.governor.lemma_.lower()}",
            f"words governor {token.head.lemma_ == 'be'} {mention.governor.tag_}",
            f"words clause {token.dep_} {token.head.dep_}",
            *(f"words after {token.head.lemma_ == 'be'} {word.dep_}" for word in token.head.rights),
            *(
                f"words at {at} {token.doc[max(token.i + at, 0) : token.i + at + 1].text.lower()}"
                for at in (-1, 1, 2)
            ),
        ]
        features = dict.fromkeys(names, 1.0) | {
            f"coreference {kind} chance": 2 * chance for kind, chance in resolution.kinds.items()
        }
        if antecedent:
            is_near = antecedent.position == mention.position
            chance = resolution.antecedents[antecedent] * resolution.kinds["referential"]
            features[f"coreference near {is_near}"] = 2 * chance
            features[f"coreference {antecedent.token.pos_} {antecedent.token.dep_} {is_near}"] = chance
        yield Instance(mention, features)
