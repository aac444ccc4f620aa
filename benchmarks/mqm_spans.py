"""Errors and warnings on the mqm-ted systems, beside the error spans that professional raters marked.

python -m benchmarks.mqm_spans [--systems N] [--show]
"""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import docweft
from benchmarks import corpora, reviews
from docweft.document import Span

CATEGORIES = {
    "term": ("Terminology/Inconsistent use of terminology", "Fluency/Inconsistency"),
    "agreement": ("Fluency/Grammar",),
    "omission": ("Accuracy/Omission", "Accuracy/Untranslated text", "Accuracy/Addition"),
}


def rated_systems():
    """For each system, by segment: its talk, source, translation and (category, span) marks."""
    systems = defaultdict(dict)
    for row in corpora.mqm_ratings():
        source, target = (re.sub("</?v>", "", row[side]).strip() for side in ("source", "target"))
        marks = systems[row["system"]].setdefault(int(row["seg_id"]), (row["doc"], source, target, []))[3]
        if row["category"] != "No-error":
            start, end = row["target"].find("<v>"), row["target"].find("</v>") - len("<v>")
            marks.append((row["category"], Span(start, end) if start >= 0 else Span(0, len(target))))
    return {name: [segments[number] for number in sorted(segments)] for name, segments in systems.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--systems", type=int, help="only the first so many")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    corpora.keep_annotations()
    alarms, marked = defaultdict(Counter), defaultdict(Counter)
    for segments in list(rated_systems().values())[: options.systems]:
        talks, sources, targets, marks = zip(*segments, strict=True)
        with TemporaryDirectory() as folder:
            Path(folder, "docids").write_text("\n".join(talks))
            result = docweft.check(sources, targets, target_language="de", docids=Path(folder, "docids"))
        by_line = defaultdict(list)
        for finding in result.findings:
            by_line[finding.line - 1].append(finding)
            if finding.severity != "note":
                spans = [span for _, span in marks[finding.line - 1]]
                is_marked = any(map(finding.span.overlaps, spans))
                alarms[finding.kind].update(all=1, span=int(is_marked), segment=int(bool(spans)))
                if options.show:
                    print("marked" if is_marked else "unmarked", reviews.shown(finding))
        for line, each in enumerate(marks):
            for category, span in each:
                found = [one.severity for one in by_line[line] if one.span.overlaps(span)]
                is_warned = any(one != "note" for one in found)
                marked[category].update(all=1, warned=int(is_warned), noted=int(bool(found)))
    for kind, n in sorted(alarms.items()):
        print(f"{kind}: {n['all']} alarms; {n['span']} in a marked span, {n['segment']} in a marked segment")
    for category in (category for each in CATEGORIES.values() for category in each):
        n = marked[category]
        print(f"{category}: {n['all']} marked; {n['warned']} got a warning, {n['noted']} a warning or a note")


if __name__ == "__main__":
    main()
