"""Novák et al.'s sections 4.1 and 7: Czech is written from the class of each *it*.

    python -m experiments.czech_it.steering FOLDER [--test newstest2011] [--changes]

A phrase-based draft of the lines that have an *it*, each after the line before it, with and without steering.
"""

import argparse
from pathlib import Path

import docweft
from benchmarks import corpora
from docweft.discourse.brief import Brief
from docweft.discourse.it.phenomenon import SHIPPED, It
from docweft.discourse.it.renderings import Rendering
from docweft.document import LanguagePair
from docweft.engines.phrase import load_phrase_engine
from docweft.engines.protocol import Request
from docweft.language.annotation import Annotator
from docweft.language.locales.cs import it as rules
from docweft.pipeline.proposing import Work
from docweft.pipeline.rounds import Rounds
from experiments import labelled_systems, parallel_text
from experiments.czech_it.corpus import TRAINING_SETS
from experiments.czech_it.systems import has_it

BRIEF = Brief(LanguagePair("en", "cs"))


def engine_in(folder):
    if not (folder / "en-cs").exists():
        folder.mkdir(parents=True, exist_ok=True)
        sides = (
            [line for stem in TRAINING_SETS for line in parallel_text.read(stem, side)]
            for side in ("en", "cs")
        )
        files = map(corpora.write, (folder / "train.en", folder / "train.cs"), sides)
        docweft.train(*files, source_language="en", target_language="cs", output=folder / "en-cs")
    return load_phrase_engine(folder / "en-cs", BRIEF.languages)


def classes(pairs):
    return [
        Rendering(pair, token, rules).classes
        for pair in pairs
        for token in pair.source
        if token.lower_ == "it"
    ]


def main(folder, test, changes):
    corpora.keep_annotations()
    engine, annotator = engine_in(folder), Annotator(BRIEF.languages)
    english, czech = corpora.lines(test, "en"), corpora.lines(test, "cs")
    numbers = [n for at, line in enumerate(english) if has_it(line) for n in (max(at - 1, 0), at)]
    sources = [english[n] for n in numbers]
    drafts = [best.text for [best] in engine.translate(list(map(Request, sources)))]
    human, machine = (annotator.pairs(sources, texts) for texts in ([czech[n] for n in numbers], drafts))
    for name, pairs in (("the reference", human), ("the draft", machine)):
        notes = sum(
            one.sentence for at in range(0, len(pairs), 2) for one in It(BRIEF).faults(pairs[at : at + 2])
        )
        print(f"{notes} notes on {name}; the reference has {sum(len(one.split()) for one in czech):,} words")

    works = [Work(machine[at : at + 2], [It(BRIEF)]) for at in range(0, len(machine), 2)]
    Rounds(annotator, is_draft=True, weights={SHIPPED: 1.0}).run(works)
    systems = {"draft": machine[1::2], "steered": [work.bitext[1] for work in works]}
    wanted = classes(human[1::2])
    known = [
        at for at, some in enumerate(zip(wanted, *map(classes, systems.values()), strict=True)) if all(some)
    ]
    for name, pairs in systems.items():
        found = classes(pairs)
        same = sum(bool({*found[at]} & {*wanted[at]}) for at in known)
        print(f"{name}: the reference's class for {same} of {len(known)}")
    changed = [
        both for both in zip(*systems.values(), strict=True) if both[0].target.text != both[1].target.text
    ]
    print(f"{len(changed)} of {len(works)} lines changed")
    for old, new in changed if changes else ():
        print(old.source, old.target, new.target, sep="\n", end="\n\n")
    outputs = {name: [pair.target.text for pair in pairs] for name, pairs in systems.items()}
    labelled_systems.table(outputs, [czech[n] for n in numbers[1::2]], "bleu,chrf")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--test", default="newstest2011")
    parser.add_argument("--changes", action="store_true", help="Print them.")
    main(**vars(parser.parse_args()))
