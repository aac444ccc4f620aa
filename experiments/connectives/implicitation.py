"""Tables 2 and 3 of Meyer and Webber (2013): python -m experiments.connectives.implicitation FOLDER

newstest2010 and 2012: the references, and the output of small phrase-based systems. The reports go to FOLDER.
"""

import sys
from pathlib import Path

import docweft
from benchmarks import corpora
from docweft.reports.implicitation import as_json, as_text
from experiments import labelled_systems, parallel_text
from experiments.labelled_systems import labelled
from experiments.tense.systems import french_systems

SETS = ("newstest2010", "newstest2012")
_GERMAN = (
    "train-en-de/europarl-docs",
    "wmt-newstest/newstest2008",
    "wmt-newstest/newstest2009",
)


def machine_translation(folder, language, sources):
    if language == "fr":
        systems, past, others = french_systems(folder / "fr")
        lines = past + others
    else:
        lines = labelled_systems.fit_for_training(
            [one for stem in _GERMAN for one in parallel_text.lines(stem, "de")], "de"
        )
        systems = labelled_systems.Systems(folder / "de", "de", lines)
    print(f"en-{language}: {len(lines):,} training pairs")
    engine = systems.engine("baseline", (labelled(line.source, {}) for line in lines))
    return systems.translated(engine, [labelled(source, {}) for source in sources], "baseline.implicitation")


def main(folder):
    corpora.keep_annotations()
    sources = [line for name in SETS for line in corpora.lines(name, "en")]
    for language in ("fr", "de"):
        reference = [line for name in SETS for line in corpora.lines(name, language)]
        translations = {"phrase-based": machine_translation(folder, language, sources)}
        for every_match in (False, True):
            stem = folder / f"implicitation.{language}{'.every-match' * every_match}"
            study = docweft.analyze_implicitation(
                sources,
                {} if every_match else translations,
                reference=reference,
                target_language=language,
                every_match=every_match,
                report=f"{stem}.html",
            )
            Path(f"{stem}.json").write_text(as_json(study), encoding="utf-8")
            print(stem.name, as_text(study), sep="\n", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
