"""Novák et al.'s section 7, with a phrase-based engine: `python -m experiments.czech_it.systems FOLDER`.

en-cs systems that differ only in the factor on *it*, scored on the lines of newstest2011 that have one.
"""

import re
import sys
from pathlib import Path

from benchmarks import corpora
from docweft.discourse.it.labelling import label_czech_it, label_it
from docweft.discourse.labels import SourceText
from docweft.language import annotation
from experiments import labelled_systems, parallel_text
from experiments.czech_it.corpus import TRAINING_SETS

TEST = "newstest2011"
LABELLERS = {"no tags": None, "kinds of it": label_it, "Czech classes": label_czech_it}


def has_it(line):
    return re.search(r"\b[Ii]t\b", line)


def labelled(lines, labeller, numbers):
    """Each line that has an *it* is labelled after the line before it."""
    for number in numbers:
        tags = {}
        if labeller and has_it(lines[number]):
            docs, vectors = zip(
                *annotation.annotate(lines[max(number - 1, 0) : number + 1], "en"), strict=True
            )
            tags = labelled_systems.tags_of(SourceText(docs, vectors), labeller)[-1]
        yield labelled_systems.labelled(lines[number], tags)


def main(folder):
    corpora.keep_annotations()
    stems = (TRAINING_SETS[-1], *TRAINING_SETS[:-1])
    lines = labelled_systems.fit_for_training(
        [one for stem in stems for one in parallel_text.lines(stem, "cs")], "cs"
    )
    systems, training = labelled_systems.Systems(folder, "cs", lines), [line.source for line in lines]
    sources, references = corpora.lines(TEST, "en"), corpora.lines(TEST, "cs")
    chosen = [number for number, line in enumerate(sources) if has_it(line)]
    outputs = {}
    for name, labeller in LABELLERS.items():
        engine = systems.engine(
            name, labelled(training, labeller, range(len(training))), labeller and "factors"
        )
        outputs[name] = systems.translated(engine, labelled(sources, labeller, chosen), f"{name}.it.{TEST}")
        changed = sum(map(str.__ne__, outputs[name], outputs["no tags"]))
        print(f"{name}: {changed} of {len(chosen)} lines differ from the baseline's", flush=True)
    labelled_systems.table(outputs, [references[number] for number in chosen], "bleu,chrf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
