"""Document-level translation beside --sentence-level, plain CTranslate2 and transformers.

    python -m benchmarks.translation [--sets newstest2011,ntrex] [--to fr,de] [--words N] [--outputs FOLDER]
                                     [--model NAME] [--changes]

Each system is one whole process on all cores. Outputs that are in FOLDER already are scored, not made again.
"""

import argparse
import json
import re
import tempfile
from itertools import product
from pathlib import Path

import sacrebleu

from benchmarks import corpora
from benchmarks.processes import timed
from docweft.runtime.cache import built_once

MODEL = "google-t5/t5-small"


def plainly_converted(model):
    """By CTranslate2's own converter, so that the baseline gains nothing from docweft's."""

    def convert(folder):
        converter = ["--model", model, "--quantization", "int8", "--copy_files", "spiece.model", "--force"]
        timed("-m", "ctranslate2.converters.transformers", *converter, "--output_dir", folder)

    return built_once(f"baselines/{Path(model).name}", convert)


def command(system, language, docids, model=MODEL):
    if system == "plain":
        return ["-m", "benchmarks.plain_ctranslate2", plainly_converted(model), language]
    if system == "generate":
        return ["-m", "benchmarks.plain_transformers", model, language]
    options = ["--to", language, "--engine", model, "--format", "lines", "--docids", docids]
    return ["-m", "docweft", "translate", "-", *options, *["--sentence-level"] * (system == "sentence")]


def opening_documents(corpus, words):
    """The line numbers of each of the first documents that together have this many words."""
    source, chosen = corpora.lines(corpus, "en"), []
    for numbers in corpora.documents(corpus).values():
        if words > 0:
            chosen.append(numbers)
            words -= sum(len(source[number].split()) for number in numbers)
    return chosen


def lines_of(corpus, side, documents):
    return corpora.lines(corpus, side)[: documents[-1][-1] + 1]


def run(system, corpus, language, documents, output, model):
    source, docids = (output.with_name(f"{corpus}.{side}") for side in ("en", "docids"))
    corpora.write(source, lines_of(corpus, "en", documents))
    corpora.write(docids, lines_of(corpus, "docids", documents))
    with source.open("rb") as given:
        *cost, written = timed(*command(system, language, docids, model), stdin=given)
    output.write_bytes(written)
    output.with_suffix(".json").write_text(json.dumps(cost))


def noun_counts(corpus, language, documents, translations):
    # Imported late, since a child's peak memory is at least its parent's.
    from benchmarks import repeated_nouns
    from docweft.document import LanguagePair
    from docweft.language.annotation import Annotator

    corpora.keep_annotations()
    annotator, source = Annotator(LanguagePair("en", language)), lines_of(corpus, "en", documents)
    sides = (annotator.pairs(source, side) for side in (lines_of(corpus, language, documents), translations))
    bitexts = ([[pairs[number] for number in numbers] for numbers in documents] for pairs in sides)
    counts = repeated_nouns.count(*bitexts, language)
    return counts["nouns"], counts["split"], f"{counts['matching']} of {counts['occurrences']}"


def print_changes(sources, drafts, translations):
    """Typography aside."""
    from benchmarks.damage import marked

    for line, (source, before, after) in enumerate(zip(sources, drafts, translations, strict=False), 1):
        if re.findall(r"\w+", before) != re.findall(r"\w+", after):
            print(f"{line}: {source}\n    {marked(before, after)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", default="newstest2011,ntrex")
    parser.add_argument("--to", default="fr,de")
    parser.add_argument("--systems", default="plain,sentence,document", help="or generate")
    parser.add_argument("--words", type=float, default="inf")
    parser.add_argument("--outputs", type=Path)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--changes", action="store_true", help="print what the document level changed")
    options = parser.parse_args()
    folder = options.outputs or Path(tempfile.mkdtemp())
    folder.mkdir(exist_ok=True)
    jobs = [
        (
            system,
            corpus,
            language,
            opening_documents(corpus, options.words),
            folder / f"{corpus}.{language}.{system}.txt",
        )
        for corpus, language, system in product(
            *(one.split(",") for one in (options.sets, options.to, options.systems))
        )
    ]
    for *job, output in jobs:
        if not output.exists():
            run(*job, output, options.model)
    print("set | to | system | seconds | CPU s | MB | chrF | nouns | split | matching occurrences")
    for system, corpus, language, documents, output in jobs:
        translations = corpora.read(output)
        row = [corpus, language, system]
        row += (f"{one:.1f}" for one in json.loads(output.with_suffix(".json").read_text()))
        row.append(
            f"{sacrebleu.corpus_chrf(translations, [lines_of(corpus, language, documents)]).score:.2f}"
        )
        if system in ("sentence", "document"):
            row += noun_counts(corpus, language, documents, translations)
        print(*row, sep=" | ", flush=True)
        if options.changes and system == "document":
            drafts = corpora.read(output.with_name(f"{corpus}.{language}.sentence.txt"))
            print_changes(corpora.lines(corpus, "en"), drafts, translations)


if __name__ == "__main__":
    main()
