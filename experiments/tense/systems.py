"""Table 3 of Meyer, Grisot and Popescu-Belis (2013): python -m experiments.tense.systems FOLDER

Baseline, tagged and factored en-fr systems on newstest2011, and the baseline as `translate` revises it.
They learn from the narrativity classifier's own training lines, and from lines without any past form.
"""

import re
import sys
from pathlib import Path

from benchmarks import corpora, steering
from docweft.discourse.brief import Brief
from docweft.discourse.connectives.phenomenon import Connectives
from docweft.discourse.labels import SourceText
from docweft.discourse.tense.classifier import label_narrativity
from docweft.discourse.tense.phenomenon import Tense
from docweft.language.annotation import Annotator
from experiments import labelled_systems, parallel_text
from experiments.connectives.gold import source_text
from experiments.labelled_systems import labelled, tags_of
from experiments.tense import data

TEST = "newstest2011"
_WITHOUT_PAST = 12_000
_MAYBE_PAST = re.compile(rf"\b(\w+ed|{data.IRREGULAR}|put|set|read)\b|(was|were|did)n.t", re.I)


def french_systems(folder):
    """The systems, the lines with a past, and the others."""
    europarl = parallel_text.lines("train-en-fr/europarl-2009-2010", "fr")
    others = corpora.spread([one for one in europarl if not _MAYBE_PAST.search(one.source)], _WITHOUT_PAST)
    past, others = (
        labelled_systems.fit_for_training(some, "fr") for some in (data.training_lines("fr"), others)
    )
    return labelled_systems.Systems(folder, "fr", past + others), past, others


def main(folder):
    systems, past, others = french_systems(folder)
    print(f"{len(past) + len(others):,} training pairs")
    training = [{}] * len(past)
    if not (folder / "factored").exists():
        training = tags_of(source_text([line.source for line in past]), label_narrativity)
    references = list(corpora.annotated(TEST, "fr").values())
    tests = [tags for document in references for tags in tags_of(SourceText.of(document), label_narrativity)]
    sources, outputs = corpora.lines(TEST, "en"), {}
    for name, labels in (("baseline", None), ("tagged", "joined"), ("factored", "factors")):
        tags = (training if labels else [{}] * len(past)) + [{}] * len(others)
        engine = systems.engine(name, map(labelled, (line.source for line in past + others), tags), labels)
        inputs = [
            labelled(source, each if labels else {}) for source, each in zip(sources, tests, strict=True)
        ]
        outputs[name] = systems.translated(engine, inputs, f"{name}.{TEST}")

    brief, baseline = Brief(systems.languages), systems.engine("baseline", ())
    docs = [pair.source for document in references for pair in document]
    bitexts = {}
    for name, texts in outputs.items():
        kinds = ["tense", "connective"] if name == "baseline" else ["tense"]
        targets = [text * steering.is_concerned(doc, kinds) for text, doc in zip(texts, docs, strict=True)]
        pairs = iter(Annotator(brief.languages).pairs(sources, targets))
        bitexts[name] = [[next(pairs) for _ in document] for document in references]
    for phenomenon in (Tense, Connectives):
        name = f"baseline + {phenomenon.name}"
        bitexts[name] = steering.revised(bitexts["baseline"], phenomenon, baseline, brief)
        pairs = (pair for document in bitexts[name] for pair in document)
        outputs[name] = [
            pair.target.text or text for pair, text in zip(pairs, outputs["baseline"], strict=True)
        ]
        names = list(bitexts) if phenomenon is Tense else ["baseline", name]
        for measure in list(phenomenon(brief).measures())[:1]:
            scores, p_values, counts = steering.compared(measure, [bitexts[one] for one in names], references)
            print(
                measure.name,
                counts,
                *zip(names, scores, [None, *p_values], strict=True),
                sep="\n  ",
                flush=True,
            )
    labelled_systems.table(outputs, corpora.lines(TEST, "fr"), "bleu,ter,chrf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
