"""Pronoun accuracy on GUM: `python -m benchmarks.coreference [dev|test]`.

A pronoun counts if the gold chains give it an earlier mention. It is right if the likeliest antecedent is
of its chain, and its noun is right if the likeliest noun, following the pronouns back, is of its chain.
"""

import sys
from collections import Counter, defaultdict

from benchmarks import corpora
from docweft.language.coreference import resolve
from experiments.coreference.gold import read_split


def evaluate(documents, model=None):
    tallies, kinds = defaultdict(Counter), Counter()
    for gold in documents:
        found, chains_of, seen = resolve(gold.document, model=model), gold.chains.chains_of, set()
        nearest = {}
        for mention in found.mentions:
            ours, resolution = chains_of(mention), found.pronouns.get(mention)
            if mention.pronoun == "it":
                kinds[gold.chains.kind(mention), resolution.kind] += 1
            if (
                resolution
                and ours & seen
                and (mention.pronoun != "it" or gold.chains.kind(mention) == "referential")
            ):
                guesses = {
                    "antecedent": max(resolution.antecedents, key=resolution.antecedents.get, default=None),
                    "noun": max(resolution.nouns, key=resolution.nouns.get, default=None),
                    "nearest": nearest.get(mention.is_plural),
                }
                for name in (mention.pronoun, "all"):
                    tallies[name]["count"] += 1
                    tallies[name].update(key for key, one in guesses.items() if one and chains_of(one) & ours)
            seen |= ours
            nearest[mention.is_plural] = mention
    print("pronoun  count  nearest of its number  antecedent  noun")
    for name, tally in sorted(tallies.items()):
        shares = (100 * tally[key] / tally["count"] for key in ("nearest", "antecedent", "noun"))
        print(f"{name:7} {tally['count']:6}", "{:22.1f} {:11.1f} {:5.1f}".format(*shares))
    right = sum(count for (gold, guess), count in kinds.items() if gold == guess)
    majority = sum(count for (gold, _), count in kinds.items() if gold == "referential")
    print(f"it: {right / kinds.total():.1%} of {kinds.total()}; majority {majority / kinds.total():.1%}")
    print("gold, guess:", dict(sorted(kinds.items())))


if __name__ == "__main__":
    corpora.keep_annotations()
    evaluate(read_split(sys.argv[1] if sys.argv[1:] else "test"))
