"""Times `docweft score` beside the libraries that it replaces, and checks that the values agree.

    python -m benchmarks.score [--repeats N] [SET...]

Needs the dev extra and ../shared. Every run is a new process; the best of the repeats counts.
"""

import argparse
import json
import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import mean
from types import SimpleNamespace

from benchmarks import corpora
from benchmarks.processes import timed

SYSTEMS = ["GPT-4", "ONLINE-B", "Occiglot"]
TRIALS = 1000


def write_sets(folder):
    """For each set: the files of three systems, the reference and the document ids."""
    spanish, german = (
        [*(f"en-{language}/{system}" for system in SYSTEMS), language, "docids"] for language in ("es", "de")
    )
    paragraphs = [corpora.lines("wmt24", side) for side in spanish]
    # No shared set of sentences has three systems' output, so these stand in: the reference with a share of
    # its words dropped, swapped or replaced.
    reference = corpora.lines("newstest2011", "es")
    sentences = [*(damaged(reference, share) for share in (0.3, 0.35, 0.4)), reference]
    sets = {
        "tiny": [corpora.lines("wmt24", side)[:10] for side in german],
        "paragraphs": paragraphs,
        "sentences": [*sentences, corpora.lines("newstest2011", "docids")],
    }
    files = {}
    for name, texts in sets.items():
        files[name] = [str(Path(folder, f"{name}.{number}")) for number in range(len(texts))]
        for path, lines in zip(files[name], texts, strict=True):
            corpora.write(Path(path), lines)
    return files


def damaged(lines, share):
    chance, vocabulary = random.Random(share), " ".join(lines).split()
    result = []
    for line in lines:
        words = []
        for word in line.split():
            fate = chance.randrange(4) if chance.random() < share else None
            if fate == 0:
                words.insert(max(len(words) - chance.randint(1, 4), 0), word)
            elif fate != 1:
                words.append(word if fate is None else chance.choice(vocabulary))
        result.append(" ".join(words))
    return result


def with_libraries(*paths):
    """The papers' metrics from sacreBLEU, NLTK and rouge-score. Only BLEU and TER get a significance test."""
    import sacrebleu
    from nltk.translate.meteor_score import meteor_score
    from nltk.translate.nist_score import corpus_nist
    from rouge_score.rouge_scorer import RougeScorer
    from sacrebleu.significance import PairedTest

    *systems, reference = map(corpora.read, map(Path, paths))
    metrics = {"bleu": sacrebleu.BLEU(references=[reference]), "ter": sacrebleu.TER(references=[reference])}
    _, tested = PairedTest(list(zip(paths, systems, strict=False)), metrics, None, "bs", TRIALS)()

    def words(line):
        return metrics["bleu"].tokenizer(line).split()

    exact = {"stemmer": SimpleNamespace(stem=str), "wordnet": SimpleNamespace(synsets=lambda word: [])}
    rouge = RougeScorer(["rougeL"], tokenizer=SimpleNamespace(tokenize=lambda line: words(line.lower())))
    wanted, results = [[words(line)] for line in reference], []
    for index, lines in enumerate(systems):
        given = list(map(words, lines))
        scores = {
            "bleu": tested["BLEU"][index].score,
            "ter": tested["TER"][index].score,
            "nist": corpus_nist(wanted, given),
            "meteor": 100 * mean(meteor_score(*pair, **exact) for pair in zip(wanted, given, strict=True)),
            "rouge_l": 100
            * mean(rouge.score(*pair)["rougeL"].fmeasure for pair in zip(reference, lines, strict=True)),
        }
        results.append({"scores": scores})
    print(json.dumps({"systems": results}))


def annotating(*paths):
    """What no document measure can do without: tagging and aligning the source and one translation."""
    from docweft.document import LanguagePair
    from docweft.language.annotation import Annotator

    texts = map(corpora.read, map(Path, paths))
    print(len(Annotator(LanguagePair("en", "es")).pairs(*texts)))


def document_measures():
    source, system, docids = (str(corpora.path("wmt24", side)) for side in ("en", "en-es/GPT-4", "docids"))
    ours = [system, "--source", source, "--docids", docids, "--from", "en", "--to", "es"]
    print(*race("document measures", ours, ["-m", "benchmarks.score", "--annotating", source, system], 1)[0])


def false_alarms():
    """How often each test finds p < 0.05 between two systems whose documents were dealt out at random."""
    import numpy as np

    from docweft.metrics.bleu import Bleu
    from docweft.metrics.column import Column
    from docweft.metrics.references import References
    from docweft.metrics.significance import Significance

    bleu, chance = Bleu(References([corpora.lines("wmt24", "es")])), np.random.default_rng(0)
    rows = np.array([bleu.statistics(corpora.lines("wmt24", f"en-es/{system}")) for system in SYSTEMS[:2]])
    rows = np.add.reduceat(rows, [lines[0] for lines in corpora.documents("wmt24").values()], axis=1)
    for size in (5, 10, 20, 50, 85):
        alarms = {"randomisation": [], "bootstrap": []}
        for seed in range(2000):
            documents, owners = (
                chance.choice(rows.shape[1], size, replace=False),
                chance.integers(2, size=size),
            )
            dealt = [rows[None, owners, documents], rows[None, 1 - owners, documents]]
            for method, found in alarms.items():
                _, [p_value] = Significance(method, 399, seed).assess(Column("", True, "", bleu.score, dealt))
                found.append(p_value < 0.05)
        print(f"{size} documents:", *(f"{method} {mean(found):.1%}" for method, found in alarms.items()))


def best_of(arguments, repeats):
    """The best wall-clock and CPU seconds, and the output."""
    seconds, cpu_seconds, _, outputs = zip(*(timed(*arguments) for _ in range(repeats)), strict=True)
    return min(seconds), min(cpu_seconds), json.loads(outputs[-1])


def race(label, ours, theirs, repeats):
    wall, cpu, our_output = best_of(["-m", "docweft", "score", *ours, "--json"], max(repeats, 2))
    their_wall, their_cpu, their_output = best_of(theirs, repeats)
    print(
        f"{label:32} {wall:6.2f} s (CPU {cpu:5.2f}) against {their_wall:6.2f} s (CPU {their_cpu:5.2f}):"
        f" {their_wall / wall:4.1f} times as fast",
        flush=True,
    )
    return [system["scores"] for system in our_output["systems"]], their_output


STUDIES = {"documents": document_measures, "significance": false_alarms}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["tiny", "paragraphs", "sentences", *STUDIES])
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        files = write_sets(folder)
        # Both sides run from compiled bytecode, as after an ordinary install.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", folder)
        timed("-m", "benchmarks.score", "--libraries", *files["tiny"][:2])
        for name in options.sets:
            if name in STUDIES:
                STUDIES[name]()
                continue
            *systems, reference, docids = files[name]
            gaps = []
            for metrics in (["bleu"], ["bleu", "chrf"]):
                ours = [systems[0], "--ref", reference, "--metrics", ",".join(metrics)]
                theirs = ["-m", "sacrebleu", reference, "-i", systems[0], "-b", "-w", "12", "-m", *metrics]
                [scores], expected = race(f"{name}: {', '.join(metrics)}", ours, theirs, options.repeats)
            gaps += [abs(scores[metric] - value) for metric, value in zip(metrics, expected, strict=True)]
            ours = [*systems, "--ref", reference, "--docids", docids, "--metrics", "papers"]
            ours += ["--significance", "bootstrap", "--trials", str(TRIALS)]
            theirs = ["-m", "benchmarks.score", "--libraries", *systems, reference]
            scores, expected = race(f"{name}: six metrics, 3 systems", ours, theirs, 1)
            for own, system in zip(scores, expected["systems"], strict=True):
                gaps += [abs(own[metric] - value) for metric, value in system["scores"].items()]
            print(f"{name}: largest difference in any value {max(gaps):.1e}")


if __name__ == "__main__":
    baseline = {"--libraries": with_libraries, "--annotating": annotating}.get("".join(sys.argv[1:2]))
    baseline(*sys.argv[2:]) if baseline else main()
