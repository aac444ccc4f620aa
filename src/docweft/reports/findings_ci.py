"""Findings for continuous integration: SARIF 2.1.0, and GitHub's workflow commands."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docweft import __version__
from docweft.pipeline.review.findings import Finding
from docweft.reports.printing import json_line

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_MESSAGE = str.maketrans({"[": "\\[", "]": "\\]", "\\": "\\\\", "{": "{{", "}": "}}"})
"""In a SARIF message, brackets make a link and braces an argument."""
_IN_DATA = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_DATA, _PROPERTY = str.maketrans(_IN_DATA), str.maketrans(_IN_DATA | {":": "%3A", ",": "%2C"})


def findings_sarif(findings: Sequence[Finding]) -> str:
    rules = [
        {"id": rule, "shortDescription": {"text": f"{kind}: {rule.replace('-', ' ')}"}}
        for rule, kind in sorted({one.rule: one.kind for one in findings}.items())
    ]
    tool = {"driver": {"name": "docweft", "version": __version__, "rules": rules}}
    run = {"tool": tool, "results": list(map(_result, findings))}
    return json_line({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _result(finding: Finding) -> dict[str, Any]:
    place = {
        "artifactLocation": {"uri": quote(_relative(finding))},
        "region": {"startLine": finding.line or 1},
    }
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": finding.message.translate(_MESSAGE)},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"docweft/v1": finding.id},
    }


def findings_github(findings: Sequence[Finding]) -> str:
    lines = []
    for one in findings:
        properties = {"file": _relative(one), "line": one.line, "title": f"{one.rule} ({one.id})"}
        listed = (f"{name}={str(value).translate(_PROPERTY)}" for name, value in properties.items() if value)
        level = "notice" if one.severity == "note" else one.severity
        lines.append(f"::{level} {','.join(listed)}::{one.message.translate(_DATA)}\n")
    return "".join(lines)


def _relative(finding: Finding) -> str:
    """To the repository's root, by which annotations find their file."""
    root = next((one for one in (Path.cwd(), *Path.cwd().parents) if (one / ".git").exists()), Path.cwd())
    return Path(os.path.relpath(finding.file, root)).as_posix()
