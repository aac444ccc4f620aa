"""Table 1 of Meyer and Poláková (2013) and beyond: python -m experiments.connectives.systems FOLDER

en-cs systems on newstest2012. The senses are our classifier's, since the PCEDT's gold ones are not public.
Two numbers after FOLDER raise the training pairs (23,000 at most) and the test lines.
"""

import random
import sys
from pathlib import Path

from benchmarks import corpora, steering
from docweft.discourse.brief import Brief
from docweft.discourse.connectives.classifier import label_connectives
from docweft.discourse.connectives.english import AMBIGUOUS
from docweft.discourse.connectives.phenomenon import Connectives
from docweft.discourse.connectives.senses import cut
from docweft.language.annotation import Annotator
from experiments import labelled_systems, parallel_text
from experiments.connectives.gold import source_text
from experiments.labelled_systems import labelled, tags_of

TEST = "newstest2012"
TRAINING = ("wmt-newstest/newstest2008", "wmt-newstest/newstest2009", "train-en-cs/wmt2015-2023")
PAIRS, TEST_LINES = 6000, 1000


def simplified(source, tags):
    return {at: cut(sense, 2) for at, sense in tags.items()}


def ambiguous_only(source, tags):
    words = {at: labelled_systems.words(source[at : at + 12], "en").split()[0] for at in tags}
    return simplified(source, {at: sense for at, sense in tags.items() if words[at] in AMBIGUOUS})


SYSTEMS = {
    "no tags": (None, lambda source, tags: {}),
    "full tags": ("joined", lambda source, tags: tags),
    "simplified tags": ("joined", simplified),
    "factors": ("factors", simplified),
    "ambiguous only": ("factors", ambiguous_only),
}


def batched(lines):
    return (lines[start : start + 2000] for start in range(0, len(lines), 2000))


def shuffled(tags):
    senses = [sense for each in tags for sense in each.values()]
    random.Random(0).shuffle(senses)
    return [{at: senses.pop() for at in each} for each in tags]


def main(folder, pairs=PAIRS, test_lines=TEST_LINES):
    lines = labelled_systems.fit_for_training(
        [one for stem in TRAINING for one in parallel_text.lines(stem, "cs")], "cs"
    )
    lines = lines[:pairs]
    systems = labelled_systems.Systems(folder, "cs", lines)
    sources, training = corpora.lines(TEST, "en")[:test_lines], [line.source for line in lines]
    text = source_text(sources)
    tests = tags_of(text, label_connectives)
    is_trained = all((folder / name).exists() for name in SYSTEMS)
    tags = (
        []
        if is_trained
        else [each for some in batched(training) for each in tags_of(source_text(some), label_connectives)]
    )
    print(f"{len(lines):,} pairs with {sum(map(len, tags)):,} tags; {sum(map(len, tests)):,} tags to test")
    outputs = {}
    for name, (labels, narrowed) in SYSTEMS.items():

        def written(texts, tags, narrowed=narrowed):
            return (labelled(text, narrowed(text, each)) for text, each in zip(texts, tags, strict=True))

        engine = systems.engine(name, written(training, tags), labels)
        outputs[name] = systems.translated(engine, written(sources, tests), f"{name}.{TEST}")
        if labels == "joined":
            inputs = written(sources, shuffled(tests))
            outputs[f"{name}, shuffled"] = systems.translated(engine, inputs, f"{name}.shuffled.{TEST}")
    labelled_systems.table(outputs, corpora.lines(TEST, "cs")[:test_lines], "bleu")

    # ACT needs only the lines with one of its connectives, each of which stands as a document here.
    chosen = [number for number, doc in enumerate(text.docs) if steering.is_concerned(doc, ["connective"])]
    references, *bitexts = (
        [
            [pair]
            for pair in Annotator(systems.languages).pairs(
                [sources[n] for n in chosen], [texts[n] for n in chosen]
            )
        ]
        for texts in (corpora.lines(TEST, "cs")[:test_lines], *outputs.values())
    )
    measure = next(Connectives(Brief(systems.languages)).measures())
    scores, p_values, counts = steering.compared(measure, bitexts, references)
    print("act", counts, *zip(outputs, scores, [None, *p_values], strict=True), sep="\n  ")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
