"""Findings for other programs: JSON and CSV."""

from typing import Any

from docweft.formats.spreadsheet import write_delimited
from docweft.pipeline.review.findings import Checked, Finding, Location
from docweft.reports.printing import json_line

_COLUMNS = (
    "id file document segment line start end kind severity message text source target proposal sure rule"
)


def findings_json(result: Checked) -> str:
    return json_line(findings_data(result))


def findings_data(result: Checked) -> dict[str, Any]:
    return {
        "findings": [_finding(finding) for finding in result.findings],
        "languages": result.languages._asdict(),
        "words": result.words,
        "dismissed": len(result.dismissed),
        "unchecked": result.unchecked,
    }


def findings_csv(result: Checked) -> str:
    rows: list[list[Any]] = [
        [
            *(each.id, each.file, each.document, each.segment, each.line or "", *each.span),
            *(each.kind, each.severity, each.message, each.target.words, each.source.text, each.target.text),
            *(each.proposal or "", "yes" if each.sure else "no", each.rule),
        ]
        for each in result.findings
    ]
    return write_delimited([_COLUMNS.split(), *rows])


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "id": finding.id,
        "kind": finding.kind,
        "rule": finding.rule,
        "severity": finding.severity,
        **_place(finding),
        "key": finding.key,
        "text": finding.target.words,
        "message": finding.message,
        "source": {"text": finding.source.text, "span": finding.source.span},
        "target": {"text": finding.target.text, "span": finding.target.span},
        "evidence": [
            {**_place(each), "label": each.label, "source": each.source.words, "text": each.target.words}
            for each in finding.evidence
        ],
        "edit": [{**_place(each), "old": each.old, "new": each.new} for each in finding.edit],
        "proposal": finding.proposal,
        "sure": finding.sure,
        "chance": finding.chance,
    }


def _place(place: Location) -> dict[str, Any]:
    return {name: getattr(place, name) for name in ("file", "document", "segment", "line", "span")}
