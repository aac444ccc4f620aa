"""Each command, with the API call and the server's route that do the same. They run in a size's folder."""

from collections.abc import Callable
from typing import NamedTuple

import docweft
from benchmarks.commands.inputs import ANNOTATORS

ENGINE = "google-t5/t5-small"
FRENCH = {"target_language": "fr"}
BOTH = {"source_language": "en", **FRENCH}
UNITS = [f"units{number}.txt" for number in range(ANNOTATORS)]


class Job(NamedTuple):
    command: str
    call: Callable
    route: str = ""


USUAL = {
    "translate": Job(
        f"translate en.md --to fr --engine {ENGINE}",
        lambda: docweft.translate("en.md", engine=ENGINE, **FRENCH),
        "/translate_file",
    ),
    "check": Job(
        "check en.md fr.md --to fr", lambda: docweft.check("en.md", "fr.md", **FRENCH), "/check_file"
    ),
    "fix": Job("fix en.md fr.md --to fr", lambda: docweft.fix("en.md", "fr.md", **FRENCH), "/fix_file"),
    "terms": Job("terms en.md fr.md --to fr", lambda: docweft.terms("en.md", "fr.md", **FRENCH)),
    "score": Job("score draft.fr --ref text.fr", lambda: docweft.score("draft.fr", "text.fr")),
    "train": Job(
        "train text.en text.fr --from en --to fr -o output",
        lambda: docweft.train("text.en", "text.fr", output="output", **BOTH),
    ),
    "tune": Job(
        "tune text.en text.fr --engine ../en-fr --rounds 1",
        lambda: docweft.tune("text.en", "text.fr", engine="../en-fr", rounds=1),
    ),
    "contrast": Job(
        f"contrast contrasts.json --to fr --engine {ENGINE}",
        lambda: docweft.contrast("contrasts.json", engine=ENGINE, **FRENCH),
    ),
    "label": Job(
        "label en.md --with connectives,narrativity,it,units",
        lambda: docweft.label("en.md", "connectives,narrativity,it,units"),
    ),
    "consistency": Job(
        "analyze consistency text.en text.fr --to fr",
        lambda: docweft.analyze_consistency("text.en", ["text.fr"], **FRENCH),
    ),
    "implicitation": Job(
        "analyze implicitation text.en text.fr --to fr",
        lambda: docweft.analyze_implicitation("text.en", ["text.fr"], **FRENCH),
    ),
    "pmi": Job(
        "analyze pmi text.fr --language fr -o output",
        lambda: docweft.build_pmi("text.fr", "output", language="fr"),
    ),
    "tightness": Job(
        "analyze tightness text.fr --pmi ../pmi-fr",
        lambda: docweft.analyze_tightness(["text.fr"], pmi="../pmi-fr"),
    ),
    "segmentation": Job(
        f"analyze segmentation {' '.join(UNITS)}", lambda: docweft.analyze_segmentation(UNITS)
    ),
}
ON_REQUEST = {
    "translate-phrases": Job(
        "translate en.md --to fr --engine ../en-fr",
        lambda: docweft.translate("en.md", engine="../en-fr", **FRENCH),
    ),
    "score-all": Job(
        "score draft.fr --ref text.fr --source text.en --from en --to fr --metrics all",
        lambda: docweft.score("draft.fr", "text.fr", source="text.en", metrics="all", **BOTH),
    ),
}
JOBS = USUAL | ON_REQUEST
