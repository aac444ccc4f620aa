"""Meaning units as text and JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from docweft.analysis.units import SegmentUnits, Unit
from docweft.reports.printing import json_line


def as_bars(segments: Sequence[SegmentUnits]) -> str:
    """What `analyze segmentation` reads: a line for each segment."""
    return "".join(_barred(segment.source) + "\n" for segment in segments)


def as_pairs(segments: Sequence[SegmentUnits]) -> str:
    """A line for each pair: the segment's number, its source units and its target units, between tabs."""
    return "".join(
        f"{number}\t{_barred([one.source[i] for i in ours])}\t{_barred([one.target[j] for j in theirs])}\n"
        for number, one in enumerate(segments, 1)
        for ours, theirs in one.pairs
    )


def as_json(segments: Sequence[SegmentUnits]) -> str:
    return json_line({"segments": list(map(asdict, segments))})


def _barred(units: Sequence[Unit]) -> str:
    # The text's own bars become broken ones, so that they do not read as boundaries.
    return " | ".join(" ".join(unit.text.replace("|", "¦").replace("｜", "¦").split()) for unit in units)
