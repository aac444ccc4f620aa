"""Document-level translation beside --sentence-level and plain CTranslate2, with t5-small.

    python -m benchmarks.translation [--sets newstest2011,ntrex] [--to fr,de] [--outputs FOLDER]

Each system is one whole process on all cores. Outputs that are in FOLDER already are scored, not made again.
"""

import argparse
import json
import tempfile
from pathlib import Path

import sacrebleu

from benchmarks import corpora, repeated_nouns
from benchmarks.processes import timed
from docweft.document import LanguagePair
from docweft.engines.neural.conversion import converted
from docweft.language.annotation import Annotator

MODEL = "google-t5/t5-small"


def filtered(arguments, source, output):
    """Seconds on the clock, CPU seconds and peak megabytes of a process that filters a file."""
    with source.open("rb") as given:
        *cost, written = timed(*arguments, stdin=given)
    output.write_bytes(written)
    return cost


def commands(corpus, language):
    docweft = ["-m", "docweft", "translate", "-", "--to", language, "--engine", MODEL]
    docweft += ["--format", "lines", "--docids", corpora.path(corpus, "docids")]
    return {
        "plain": ["-m", "benchmarks.plain_ctranslate2", converted(MODEL)[1], language],
        "sentence": [*docweft, "--sentence-level"],
        "document": docweft,
    }


def bitexts(corpus, language, lines):
    pairs = Annotator(LanguagePair("en", language)).pairs(corpora.lines(corpus, "en"), lines)
    return [[pairs[number] for number in numbers] for numbers in corpora.documents(corpus).values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", default="newstest2011,ntrex")
    parser.add_argument("--to", default="fr,de")
    parser.add_argument("--systems", default="plain,sentence,document")
    parser.add_argument("--outputs", type=Path)
    options = parser.parse_args()
    folder = options.outputs or Path(tempfile.mkdtemp())
    folder.mkdir(exist_ok=True)
    corpora.keep_annotations()
    print("set | to | system | seconds | CPU s | MB | chrF | nouns | split | matching occurrences")
    for corpus in options.sets.split(","):
        for language in options.to.split(","):
            reference = corpora.lines(corpus, language)
            for system in options.systems.split(","):
                output, cost = (folder / f"{corpus}.{language}.{system}.{end}" for end in ("txt", "json"))
                if not cost.exists():
                    command = commands(corpus, language)[system]
                    cost.write_text(json.dumps(filtered(command, corpora.path(corpus, "en"), output)))
                lines = corpora.read(output)
                row = [corpus, language, system, *(f"{one:.0f}" for one in json.loads(cost.read_text()))]
                row.append(f"{sacrebleu.corpus_chrf(lines, [reference]).score:.2f}")
                if system != "plain":
                    sides = (bitexts(corpus, language, side) for side in (reference, lines))
                    counts = repeated_nouns.count(*sides, language)
                    row += [
                        counts["nouns"],
                        counts["split"],
                        f"{counts['matching']} of {counts['occurrences']}",
                    ]
                print(*row, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
