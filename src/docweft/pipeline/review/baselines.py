"""The findings that a project had when it began to check, so that only new ones fail."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from docweft.errors import InputError
from docweft.formats import read_lines
from docweft.formats.writing import write_atomically
from docweft.pipeline.review.findings import Checked, Finding

_HEADING = "docweft-baseline 1"


def write_baseline(path: Path, results: Sequence[Checked]) -> None:
    """What it says of files that were not checked this time stays."""
    checked = {_name(file, path) for file in {one.file for result in results for one in result.sentences}}
    old = _read(path) if path.exists() and path.stat().st_size else []
    others = [line for line in old if line and line.rsplit(" ", 2)[0] not in checked]
    lines = sorted((*others, *(_line(one, path) for result in results for one in result.findings)))
    write_atomically(path, "".join(f"{line}\n" for line in (_HEADING, *lines)).encode())


def set_known_aside(path: Path, results: Sequence[Checked]) -> int:
    """Takes the baseline's findings out of the results, and counts them. One more of the same is new."""
    if not path.exists():
        raise InputError(f"there is no baseline {path}; --update-baseline writes it")
    known, count = Counter(_read(path)), 0
    for result in results:
        new = []
        for finding in result.findings:
            known[line := _line(finding, path)] -= 1
            new += [finding] * (known[line] < 0)
        count, result.findings = count + len(result.findings) - len(new), new
    return count


def _read(path: Path) -> list[str]:
    lines = [line.strip() for line in read_lines(path)]
    if lines[:1] != [_HEADING]:
        raise InputError(f"{path} is not a baseline that this docweft reads: it must begin “{_HEADING}”")
    return lines[1:]


def _line(finding: Finding, baseline: Path) -> str:
    return f"{_name(finding.file, baseline)} {finding.rule} {finding.id}"


def _name(file: str, baseline: Path) -> str:
    return Path(os.path.relpath(file, baseline.parent)).as_posix()
