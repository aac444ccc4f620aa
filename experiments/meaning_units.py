"""Williams, Banchs and Li (2013): what can be tested of meaning units without the paper's annotations.

    python -m experiments.meaning_units [dev|test] [--parts english,chinese,pairs]

No annotators' segmentations are public. So this tests the automatic splitter, against two other kinds of
boundary that people marked: GUM's discourse units in English, and the punctuation of NTREX's Chinese.
"""

import argparse
from collections import Counter
from itertools import combinations, pairwise
from random import Random

import regex

from benchmarks import corpora
from docweft.analysis.segmentation.annotations import Annotations, as_bits
from docweft.analysis.segmentation.similarity import mean_similarity, random_like
from docweft.language.tagging import tag
from docweft.language.units import GRANULARITIES, phrase_type, split_units, strongest_pause
from docweft.language.units.pairing import pair_units
from experiments import gum

# The paper took out full stops and commas.
STOPS = regex.compile(r"[,.;:!?](?=\s|$)|[，。；：！？、]")


def english(split):
    """Sentences as lists of pieces that people marked."""
    for document in gum.documents(split).values():
        for text, words in document:
            starts = [
                word.start
                for word in words[1:]
                if word.columns.note("Discourse") and text[word.start - 1] == " "
            ]
            yield [text[start:end] for start, end in pairwise([0, *starts, len(text)])]


def chinese(split):
    lines = corpora.lines("ntrex", "zh")
    return [
        regex.findall(r"[^，。；]+[，。；]?", line)
        for line in (lines[:300] if split == "dev" else lines[-600:])
    ]


def compare(sentences, language):
    def mass(text):
        return list("".join(text.split())) if language == "zh" else text.split()

    sentences = [pieces for pieces in sentences if len(mass("".join(pieces))) > 1]
    text = Annotations(language, [mass("".join(pieces)) for pieces in sentences], {})

    def bits(cuts):
        return as_bits(
            [
                start + len(mass(part))
                for start, parts in zip(text.starts, cuts, strict=False)
                for part in parts
            ]
        )

    people = bits([["".join(pieces[:end]) for end in range(1, len(pieces))] for pieces in sentences])
    docs, found = tag(map("".join, sentences), language), {}
    for name, words in GRANULARITIES.items():
        units = [split_units(doc, words) for doc in docs]
        own = found[name] = bits([[one.doc.text[: one.start_char] for one in row[1:]] for row in units])
        random = random_like([own], text, 30, Random(0))
        types = Counter(phrase_type(unit) for row in units for unit in row)
        length = sum(not token.is_punct for doc in docs for token in doc) / types.total()
        print(
            f"  {name:7}{length:5.1f} words a unit;"
            f" precision {(own & people).bit_count() / own.bit_count():.2f}"
            f" (random {sum((one & people).bit_count() for one in random) / 30 / own.bit_count():.2f}),"
            f" recall {(own & people).bit_count() / people.bit_count():.2f};"
            f" S {mean_similarity([(own, people)], text):.3f}"
            f" (random {mean_similarity([(one, people) for one in random], text):.3f});",
            *(f"{kind} {count / types.total():.0%}" for kind, count in types.most_common(4)),
        )
    nested = [(a & b).bit_count() / b.bit_count() for a, b in combinations(found.values(), 2)]
    print(f"  a coarser boundary is also a finer one: {min(nested):.0%} or more")


def single_cuts(sentences):
    """One cut near the middle of a long sentence, as when an engine cannot take it whole."""
    hits, total = Counter(), 0
    for pieces in sentences:
        text = "".join(pieces)
        marked = {len("".join(pieces[:end])) for end in range(len(pieces))}
        if len(text) > 150:
            longest, total = len(text) * 2 // 3, total + 1
            spaces = [gap.end() for gap in regex.finditer(" ", text, pos=len(text) // 4, endpos=longest)]
            hits["nearest space"] += min(spaces, key=lambda at: abs(2 * at - len(text))) in marked
            hits["strongest pause"] += strongest_pause(text, "en", spaces, len(text) // 2) in marked
    print(
        f"  one cut in {total} long sentences:",
        *(f"{name} {count / total:.0%};" for name, count in hits.items()),
    )


def pairs(language, documents=20):
    shapes = Counter()
    for bitext in corpora.annotated("newstest2010", language, limit=documents).values():
        for pair in bitext:
            for sources, targets in pair_units(pair, split_units(pair.source), split_units(pair.target)):
                shapes[len(sources) == len(targets) == 1] += len(sources)
    print(f"en-{language}: {shapes[True] / shapes.total():.0%} of {shapes.total()} units have one partner")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", nargs="?", default="test", choices=["dev", "test"])
    parser.add_argument("--parts", default="english,chinese,pairs")
    options = parser.parse_args()
    for language, read in (("en", english), ("zh", chinese)):
        if read.__name__ in options.parts:
            written = list(read(options.split))
            if language == "en":
                print("en, as written")
                compare(written, language)
            bare = [[STOPS.sub("", piece) for piece in pieces] for pieces in written]
            bare = [[piece for piece in pieces if piece.strip()] for pieces in bare]
            print(f"{language}, without punctuation")
            compare(bare, language)
            if language == "en":
                single_cuts(bare)
    for language in ("fr", "es", "de") if "pairs" in options.parts else ():
        pairs(language)


if __name__ == "__main__":
    main()
