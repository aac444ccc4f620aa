"""The merge of Xcode's string catalogues, to which people add comments, states and other languages."""

import json
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

from docweft.document import Segment
from docweft.formats.records import Entry, short

Path = tuple[str, ...]


def _values(node: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """A string's translation into one language counts as one value."""
    if isinstance(node, dict) and node and not (len(path) == 4 and path[2] == "localizations"):
        for name, one in node.items():
            yield from _values(one, (*path, name))
    else:
        yield path, node


def _trace(path: Path, value: Any) -> str:
    return short(path) + short(json.dumps(value, sort_keys=True))


def with_traces(entries: Sequence[Entry], segments: Sequence[Segment], written: str) -> list[Entry]:
    """Each entry gets the digests of its string's values, and the first gets the rest too."""
    catalogue, shares = json.loads(written), [list[str]() for _ in entries]
    places = {one.key: at for at, one in enumerate(segments)}
    for path, value in _values(catalogue):
        shares[places.get(path[1], 0) if path[1:] else 0].append(_trace(path, value))
    return [one._replace(frame=tuple(share)) for one, share in zip(entries, shares, strict=True)]


def merged(ours: str, theirs: str, base: Set[str], languages: tuple[str, str]) -> tuple[str, list[str]]:
    """Ours, with what only they have changed; and their translations that are out of date."""
    result, other = json.loads(ours), json.loads(theirs)
    new, lost, is_changed = dict(_values(result)), [], False
    for path, value in _values(other):
        if _trace(path, value) in base or new.get(path) == value or value == {}:
            continue
        key, language = path[1:2], path[3] if len(path) == 4 else ""
        strings = [one["strings"].get(key[0]) for one in (result, other)] if key else [{}, {}]
        sources = [None if one is None else _source(one, result["sourceLanguage"]) for one in strings]
        is_ours = language.replace("_", "-").lower().partition("-")[0] in languages and path in new
        if is_ours or (path in new and _trace(path, new[path]) not in base):
            continue
        if sources[0] is None or (language and sources[0] != sources[1]):
            is_told = language.partition("-")[0] in languages or not (language or path[-1] == "comment")
            lost += (
                [] if is_told else [one for place, one in _values(value) if place[-1:] in ((), ("value",))]
            )
            continue
        holder = result
        for name in path[:-1]:
            holder = holder.setdefault(name, {})
        holder[path[-1]], is_changed = value, True
    spelt = json.dumps(result, indent=2, separators=(",", " : "), ensure_ascii=False) + "\n" * ours.endswith(
        "\n"
    )
    return spelt if is_changed else ours, lost


def _source(string: Mapping[str, Any], language: str) -> list[Any]:
    values = _values(string.get("localizations", {}).get(language, {}))
    return [one for place, one in values if place[-1:] == ("value",)]
