"""Writes the table of each locale's quotation marks from CLDR's `cldr-misc-full` JSON package.

python -m experiments.quotation_marks FOLDER
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

TABLE = Path(__file__).resolve().parents[1] / "src/docweft/language/locales/quotation-marks.tsv"


def main(folder):
    marks = {}
    for file in sorted(folder.glob("main/*/delimiters.json")):
        [(tag, data)] = json.loads(file.read_text(encoding="utf-8"))["main"].items()
        own = data["delimiters"]
        marks[tag] = tuple(
            own[f"{name}Start"] + own[f"{name}End"] for name in ("quotation", "alternateQuotation")
        )
    rows = defaultdict(list)
    for tag, own in marks.items():
        if own != marks.get(tag.rpartition("-")[0]):
            rows[own].append(tag)
    version = json.loads((folder / "package.json").read_text(encoding="utf-8"))["version"]
    lines = [
        f"# Outer marks, inner marks, locales. From Unicode CLDR {version}, under the Unicode License v3."
    ]
    lines += ["\t".join([*own, " ".join(tags)]) for own, tags in sorted(rows.items())]
    TABLE.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
