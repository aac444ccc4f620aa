"""Times two of the `analyze` studies beside a library that does the same.

    python -m benchmarks.analyses [pmi] [segmentation] [tagging]

Commands run as whole processes. `tagging` is no timing: it compares the two ways to find content words.
"""

import gzip
import json
import random
import sys
import tempfile
from itertools import combinations, islice, pairwise
from pathlib import Path
from statistics import correlation, fmean

from benchmarks import corpora
from benchmarks.processes import timed

EUROPARL = corpora.DATA / "train-en-fr/europarl-2009-2010.en.gz"
LINES = 10


def shown(label, *arguments):
    usage = timed(*arguments)
    print(f"{label:58}{usage}", flush=True)
    return usage.output


def analyze(label, *arguments):
    return shown(label, "-m", "docweft", "analyze", *arguments)


def with_scipy(store, *files):
    """The baseline: the same words, counted in memory by one sparse product. It writes nothing."""
    from sklearn.feature_extraction.text import CountVectorizer

    from docweft.language.pmi.words import ContentWords

    content = ContentWords(
        "en", frozenset(json.loads(Path(store, "pmi.json").read_bytes())["function_words"])
    )
    lines = (line for path in files for line in read(path))
    paragraphs = iter(lambda: " ".join(islice(lines, LINES)), "")
    table = CountVectorizer(analyzer=lambda text: content.of([text])[0], binary=True).fit_transform(
        paragraphs
    )
    print((table.T @ table).nnz)


def read(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from file


def pmi(folder):
    files = sorted(corpora.DATA.glob("train-en-*/*.en.gz"))
    words = sum(len(line.split()) for path in files for line in read(path))
    options = ["--language", "en", "--lines", LINES, "-o", folder / "store"]
    analyze(f"pmi: all English training text, {words:,} words", "pmi", *files, *options)
    shown(
        "  scikit-learn and SciPy, in memory",
        "-m",
        "benchmarks.analyses",
        "--scipy",
        folder / "store",
        *files,
    )


def with_segeval(*files):
    import segeval

    texts = [Path(path).read_text("utf-8").splitlines() for path in files]
    masses = [[tuple(len(unit.split()) for unit in line.split("|")) for line in text] for text in texts]
    weights = [sum(paragraph) - 1 for paragraph in masses[0]]
    pairs = (map(segeval.segmentation_similarity, *pair) for pair in combinations(masses, 2))
    print(fmean(fmean(map(float, pair), weights) for pair in pairs))


def segmentation(folder):
    """Random cuts, only for the timing, at the size of the paper's largest set."""
    chance, files = random.Random(0), [folder / f"annotator{number}" for number in range(59)]
    words = " ".join(corpora.lines("newstest2011", "en")).split()
    for path in files:
        lines = []
        for start in range(0, 588, 49):
            cuts = sorted(chance.sample(range(start + 1, start + 49), chance.randint(4, 10)))
            lines.append(" | ".join(" ".join(words[a:b]) for a, b in pairwise([start, *cuts, start + 49])))
        path.write_text("\n".join(lines), "utf-8")
    analyze("segmentation: 59 annotators, 588 words", "segmentation", *files)
    ours = analyze("  with --no-phrases", "segmentation", *files, "--no-phrases", "--json")
    theirs = shown("  segeval, S alone", "-W", "ignore", "-m", "benchmarks.analyses", "--segeval", *files)
    print(f"  difference in S: {abs(json.loads(ours)['similarity'] - float(theirs)):.1e}")


def tagging(folder):
    from docweft.api.analysing.pmi import build_pmi
    from docweft.api.analysing.tightness import analyze_tightness

    (folder / "sample").write_text("".join(islice(read(EUROPARL), 6000)), "utf-8")
    count = list(corpora.documents("newstest2010").values())[29][-1] + 1
    text, docids = (corpora.lines("newstest2010", side)[:count] for side in ("en", "docids"))
    values = []
    for tag_all in (False, True):
        store = build_pmi(folder / "sample", folder / str(tag_all), language="en", lines=5, tag_all=tag_all)
        values.append(analyze_tightness([text], pmi=store.path, docids=docids).versions[0].values)
    means = " and ".join(f"{fmean(own):.3f}" for own in values)
    print(f"30 documents' tightness without and with --tag-all: {means}; r {correlation(*values):.3f}")


PARTS = {part.__name__: part for part in (pmi, segmentation, tagging)}

if __name__ == "__main__":
    if baseline := {"--scipy": with_scipy, "--segeval": with_segeval}.get("".join(sys.argv[1:2])):
        baseline(*sys.argv[2:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            for name in sys.argv[1:] or PARTS:
                PARTS[name](Path(scratch))
