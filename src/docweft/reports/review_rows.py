"""A sentence as the review page gets it. Offsets count code points."""

import hashlib
from collections.abc import Container, Iterable, Mapping
from typing import Any

from docweft.discourse.phenomenon import Fault
from docweft.document import Span, apply_edits
from docweft.edits import inverse
from docweft.language.placeholders import find_placeholders
from docweft.pipeline.review.wordings import Tag, Wording, label, placed, plain
from docweft.pipeline.review.workbench import Workbench

_SHOWN_AS_TOKENS = ("variable", "tag")


def row_data(bench: Workbench, at: int, faults: Mapping[str, Fault]) -> dict[str, Any]:
    manuscript, decisions, wording = bench.manuscript, bench.decisions, bench.wording(at)
    source, target = plain(manuscript.sources[at]), plain(wording)
    source_tokens = _tokens(manuscript.sources[at])
    placeholders = {one["label"]: one for one in source_tokens if one["kind"] == "placeholder"}
    segment = bench.bitext[at].segment
    about = segment and {
        "key": segment.key,
        "context": segment.context,
        "comment": segment.comment,
        "speaker": segment.speaker,
        "most characters": segment.max_length,
    }
    keyed = [one if isinstance(one, str) else [one.key] for one in wording]
    return {
        "sentence": at,
        "source": source,
        "target": target,
        "base": hashlib.sha256(repr(keyed).encode()).hexdigest()[:12],
        "sourceTokens": source_tokens,
        "tokens": _tokens(wording, placeholders),
        "palette": [*map(_token, manuscript.tags(at).values()), *placeholders.values()],
        "changed": [one.span for one in inverse(plain(manuscript.given[at]), decisions.edits.get(at, []))],
        "isChanged": at in bench.wordings,
        "state": bench.state(at) if target else "empty",
        "about": {name: value for name, value in (about or {}).items() if value},
        "note": decisions.notes.get(at, ""),
        "findings": [_finding(name, fault, target, decisions.dismissed) for name, fault in faults.items()],
    }


def _finding(name: str, fault: Fault, text: str, dismissed: Container[str]) -> dict[str, Any]:
    own = {change.edit for change in fault.changes if change.sentence == fault.sentence}
    fields = ("kind", "severity", "message", "sentence", "span", "source_span")
    return {field: getattr(fault, field) for field in fields} | {
        "id": name,
        "rule": fault.rule or fault.kind,
        "proposal": apply_edits(text, own) if fault.changes else None,
        "others": sorted({change.sentence for change in fault.changes} - {fault.sentence}),
        "isDismissed": name in dismissed,
    }


def _token(tag: Tag) -> dict[str, Any]:
    title = str(tag.code.markup or "")[:200] if tag.code else "The next subtitle or paragraph begins here"
    return {"key": tag.key, "kind": tag.kind, "label": label(tag), "title": title, "length": len(tag.words)}


def _tokens(wording: Wording, only: Iterable[str] | None = None) -> list[dict[str, Any]]:
    """Tags, and the placeholders that are written out. A damaged placeholder stays text, to be mended."""
    text, tags = plain(wording), list(placed(wording))
    tokens = [_token(tag) | {"at": at} for at, tag in tags]
    taken = [Span(at, at + len(tag.words)) for at, tag in tags]
    for one in find_placeholders(text):
        written = one.span.of(text)
        is_whole = one.kind in _SHOWN_AS_TOKENS and not any(map(one.span.overlaps, taken))
        if is_whole and (only is None or written in only):
            tokens.append(
                {"kind": "placeholder", "label": written, "at": one.span.start, "length": len(written)}
            )
            taken.append(one.span)
    return sorted(tokens, key=lambda token: (token["at"], token["kind"] == "placeholder"))
