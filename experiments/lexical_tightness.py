"""Beigman Klebanov and Flor (2013): is associative texture lost in translation?

    python -m experiments.lexical_tightness FOLDER [PART...] [--back-engine de-en-MODEL]

The parts are `references`, `human` and `back`. FOLDER keeps the PMI stores, built from Europarl, and the
reports. For `back`, t5-small translates into German, and `--back-engine` (see `docweft train`) back again.
"""

import argparse
from pathlib import Path
from random import Random

from benchmarks import corpora
from docweft.api.analysing.pmi import build_pmi
from docweft.api.analysing.tightness import analyze_tightness
from docweft.formats import read_lines
from docweft.reports.study import Table, as_text
from docweft.reports.tightness import sections

EUROPARL = corpora.DATA / "train-en-fr/europarl-2009-2010"
LINES = 5


def store(folder, language):
    """A speaker's turn is the paragraph where turns are known, and else a few sentences."""
    path = folder / f"pmi-{language}"
    if path.exists():
        return path
    if language in ("en", "fr"):
        build_pmi(f"{EUROPARL}.{language}.gz", path, language=language, docids=f"{EUROPARL}.speaker.gz")
    else:
        files = sorted((corpora.DATA / f"train-en-{language}").glob(f"europarl*.{language}.gz"))
        build_pmi(files, path, language=language, lines=LINES)
    return path


def show(title, folder, language, texts, **options):
    study = analyze_tightness(texts, pmi=store(folder, language), report=folder / f"{title}.html", **options)
    print(f"== {title}")
    print(as_text(one for one in sections(study) if isinstance(one, Table) and "lost" not in one.title))
    return study


def controlled(title, folder, language, reference, systems, docids):
    """Also with the lines dealt out to the documents at random. A gap that stays is not one of texture."""
    order = Random(0).sample(range(len(docids)), len(docids))
    for name, numbers in ((title, sorted(order)), (f"{title}-shuffled", order)):
        texts = {system: [lines[number] for number in numbers] for system, lines in systems.items()}
        standard = {"reference": [reference[number] for number in numbers]}
        show(name, folder, language, texts, references=standard, docids=docids)


def references(folder, _):
    reference, system, docids = (corpora.lines("discomt", side) for side in ("fr", "smt.fr", "docids"))
    controlled("discomt-fr", folder, "fr", reference, {"phrase-based": system}, docids)
    talks = corpora.DATA / "han-ted-esen"
    systems = {name: read_lines(talks / f"ted.{name}.en") for name in ("baseline", "cache", "HA-enc-dec")}
    reference = read_lines(talks / "ted.en")
    # The talks' limits are not given, so 50 lines stand for a document.
    controlled("ted-en", folder, "en", reference, systems, [str(n // 50) for n in range(len(reference))])
    for language, sides in (("es", ["es"]), ("de", ["de", "de-refB"])):
        show(
            f"wmt24-{language}",
            folder,
            language,
            {Path(side).name: corpora.path("wmt24", side) for side in corpora.systems(language)},
            references={side: corpora.path("wmt24", side) for side in sides},
            docids=corpora.path("wmt24", "docids"),
        )


def human(folder, _):
    rows = corpora.mqm_ratings()
    talks = dict(sorted({int(row["seg_id"]): row["doc"] for row in rows}.items()))
    targets = {(row["system"], int(row["seg_id"])): row["target"] for row in rows}
    texts = {
        system: [targets[system, id].replace("<v>", "").replace("</v>", "") for id in talks]
        for system in sorted({row["system"] for row in rows})
    }
    numbers = {id: number for number, id in enumerate(talks, 1)}
    scored = map(str.split, corpora.read("mqm-ted/mqm_ted_ende.avg_seg_scores.tsv.gz")[1:])
    table = [f"{system}\t{score}\t{numbers[int(id)]}\n" for system, score, id in scored if int(id) in numbers]
    (folder / "mqm.tsv").write_text("system\tscore\tsegment\n" + "".join(table), "utf-8")
    reference = {"reference": texts.pop("ref")}
    options = {"references": reference, "docids": list(talks.values()), "human_scores": folder / "mqm.tsv"}
    show("mqm-de", folder, "de", texts, **options)


def back(folder, engine):
    """The paper took 20 texts of 250 to 750 words."""
    if not engine:
        print("== back-translation needs --back-engine")
        return
    lines = corpora.lines("newstest2010", "en")
    documents = {name: [lines[n] for n in own] for name, own in corpora.documents("newstest2010").items()}
    chosen = [(name, own) for name, own in documents.items() if 250 <= len(" ".join(own).split()) <= 750][:20]
    docids, original = zip(*((name, line) for name, own in chosen for line in own), strict=True)
    engines = {"engine": "google-t5/t5-small", "back_engine": engine}
    show("back-en", folder, "en", {"original": original}, docids=docids, via="de", **engines)


PARTS = {"references": references, "human": human, "back": back}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--back-engine")
    options = parser.parse_args()
    for part in options.parts:
        PARTS[part](options.folder, options.back_engine)


if __name__ == "__main__":
    main()
