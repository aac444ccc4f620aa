"""Rebuilds the dictionaries of equivalents: python -m experiments.connectives.dictionaries [LANGUAGE...]

For each English connective, phrases near the same place in the translations compete for its occurrences.
The best one takes those that it is found in, and the rest compete for what is left. Listed connectives go
first; any other phrase is a paraphrase, and must show a closer tie.
"""

import re
import sys
from collections import Counter, defaultdict

from benchmarks import corpora
from docweft.discourse.connectives import english
from docweft.discourse.connectives.equivalents import shipped_path
from docweft.discourse.connectives.lexicon import lexicon
from docweft.discourse.connectives.senses import relation, with_kindred
from docweft.language.locales import languages_with
from experiments import parallel_text

_MOST_LINES = 90_000
_WINDOW = 5
_LONGEST = 4
_LEAST_COUNT = 3
_LEAST_SHARE = 0.003
"""Of the connective's occurrences."""
_LEAST_LIFT = 3
"""How much more often than elsewhere a listed connective stands there."""
_LEAST_PRECISION = 0.3
"""The share of a paraphrase's occurrences that stand beside the connective."""


def sentences(language):
    # The first is non-commercial, and the second full of boilerplate.
    stems = [one for one in parallel_text.training_sets(language) if not re.search("wiki|opennmt", one)]
    for stem in [*stems, "wmt-newstest/newstest2008", "wmt-newstest/newstest2009"]:
        for line in corpora.spread(parallel_text.lines(stem, language), _MOST_LINES):
            yield lexicon("en").words(line.source)[0], lexicon(language).words(line.target)[0]


def ngrams(words):
    return {" ".join(words[at : at + n]) for n in range(1, _LONGEST + 1) for at in range(len(words) - n + 1)}


def induce(language):
    target, corpus = lexicon(language), list(sentences(language))
    places, listed_counts, length = defaultdict(list), Counter(), 0
    for source, words in corpus:
        spots = list(target.phrases.find(words))
        listed_counts.update(phrase for _, _, phrase in spots)
        length += len(words)
        for start, _, form in english.phrases().find(source):
            if form in english.majority_relations() or form == "whilst":
                middle = round(start * len(words) / len(source))
                near = {phrase for first, end, phrase in spots if first - _WINDOW <= middle < end + _WINDOW}
                places[form].append((near, words[max(middle - _WINDOW, 0) : middle + _WINDOW + 2]))

    rows, leftovers = [], {}
    for form, found in places.items():
        fitting = with_kindred(map(relation, english.possible_senses()[form]))
        width = sum(len(window) for _, window in found) / len(found)

        def listed_merit(phrase, count, left, fitting=fitting, width=width):
            expected = left * width * listed_counts[phrase] / length
            return (
                count - expected
                if target.relations[phrase] & fitting and count >= _LEAST_LIFT * expected
                else 0
            )

        least = max(_LEAST_COUNT, _LEAST_SHARE * len(found))
        winners = compete([near for near, _ in found], least, listed_merit)
        rows += [(form, phrase, "connective", count) for phrase, count in winners.items()]
        leftovers[form] = least, [ngrams(window) for near, window in found if near.isdisjoint(winners)]

    hopeful = {
        phrase
        for least, windows in leftovers.values()
        for phrase, count in Counter(phrase for window in windows for phrase in window).items()
        if count >= least
    }
    everywhere = Counter(phrase for _, words in corpus for phrase in ngrams(words) & hopeful)

    def paraphrase_merit(phrase, count, _):
        precision = count / everywhere[phrase]
        is_tied = precision >= _LEAST_PRECISION and (count >= 2 * _LEAST_COUNT or len(phrase) > 12)
        return count * precision + phrase.count(" ") / 100 if is_tied else 0

    for form, (least, windows) in leftovers.items():
        winners = compete(windows, least, paraphrase_merit)
        rows += [(form, phrase, "paraphrase", count) for phrase, count in winners.items()]
    return sorted(rows, key=lambda row: (row[0], -row[3], row[1]))


def compete(occurrences, least, merit):
    """Each winning phrase, with the number of occurrences that it took."""
    counts, winners = Counter(phrase for phrases in occurrences for phrase in phrases), {}
    while True:
        counts = Counter({phrase: count for phrase, count in counts.items() if count >= least})
        merits = [(merit(phrase, count, len(occurrences)), phrase) for phrase, count in counts.items()]
        value, best = max(merits, default=(0, ""))
        if value <= 0:
            return winners
        winners[best] = counts[best]
        counts.subtract(phrase for phrases in occurrences if best in phrases for phrase in phrases)
        occurrences = [phrases for phrases in occurrences if best not in phrases]


if __name__ == "__main__":
    for language in sys.argv[1:] or languages_with("connectives.toml"):
        rows = induce(language)
        table = "".join("\t".join(map(str, row)) + "\n" for row in rows)
        shipped_path(language).write_text(table, encoding="utf-8", newline="\n")
        print(language, dict(Counter(row[2] for row in rows)))
