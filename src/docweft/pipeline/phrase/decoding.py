"""Decodes a project as Moses and Docent would: a segment is a sentence, and nothing is edited afterwards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from docweft.document import Project, Segment, Text
from docweft.engines.markup import parse_markup
from docweft.engines.phrase.derivations import links_text, trace_of
from docweft.engines.phrase.phrases import Phrases
from docweft.engines.protocol import Request
from docweft.errors import InputError
from docweft.formats import read_file, read_lines
from docweft.pipeline.jobs.parts import divided
from docweft.pipeline.phrase.search import PhraseSearch, Searched
from docweft.search.weights import with_weights

_SNAPSHOT_STEPS = (0, *(2**power for power in range(8, 41)))
_N_BEST_BATCH = 200


@dataclass
class Decoded:
    texts: dict[Segment, Text] = field(default_factory=dict)
    files: dict[Path, bytes] = field(default_factory=dict)
    """The other outputs that were asked for. They count sentences through the project, empty ones too."""


def decode_project(searcher: PhraseSearch, project: Project) -> Decoded:
    with_weights(searcher.engine.weights, searcher.other_weights)  # refuses them, since no revision follows
    options, decoded = searcher.options, Decoded()
    documents = [list(map(_request, document.segments)) for document in project.documents]
    requests = [request for document in documents for request in document]
    lines: dict[Path | None, list[str]] = defaultdict(list)
    curve = _LearningCurve()

    def sentences() -> Iterator[tuple[Phrases, int, Sequence[int]]]:
        if searcher.sentence_level:
            for [best] in searcher.engine.decode(requests):
                yield best.phrases, best.sentence, best.options
            return
        steps = _SNAPSHOT_STEPS if options.snapshots else ()
        found = searcher.search(documents, _saved_traces(searcher, documents), steps)
        for one in found:
            if options.snapshots:
                curve.add(one)
            yield from ((one.phrases, number, row) for number, row in enumerate(one.result.state))

    segments = [segment for document in project.documents for segment in document.segments]
    for segment, (phrases, number, row) in zip(segments, sentences(), strict=True):
        if segment.awaits_translation:
            decoded.texts[segment] = Text(searcher.engine.text(phrases, number, row))
        if options.alignments:
            links = searcher.engine.configuration.text.word_links(
                phrases.alignment(row),
                phrases.texts[number],
                phrases.tokens[number],
                phrases.translation(row),
            )
            lines[options.alignments].append(links_text(links))
        if options.trace:
            lines[options.trace].append(trace_of(phrases, row))
    if options.n_best:
        lines[options.n_best] = list(_n_best_lines(searcher, requests))
    if options.snapshots:
        lines |= {options.snapshots / name: rows for name, rows in curve.files().items()}
    for path in filter(None, (options.alignments, options.trace, *lines)):
        decoded.files[path] = "".join(f"{line}\n" for line in lines[path]).encode()
    return decoded


def _request(segment: Segment) -> Request:
    if not segment.awaits_translation:
        return Request("")
    if segment.text.codes:
        place = f"line {segment.line}" if segment.line else "a segment"
        raise InputError(
            f"{place} has inline formatting, which decoding whole segments would lose; use plain text"
        )
    marked = parse_markup(segment.text.plain)
    return Request(marked.text, marked.suggestions)


def _n_best_lines(searcher: PhraseSearch, requests: Sequence[Request]) -> Iterator[str]:
    if (size := searcher.options.n_best_size) < 1:
        raise InputError("--n-best-size must be 1 or more")
    for first in range(0, len(requests), _N_BEST_BATCH):
        for number, found in enumerate(
            searcher.engine.decode(requests[first : first + _N_BEST_BATCH], size), first
        ):
            yield from (one.n_best_line(number) for one in found)


def _saved_traces(searcher: PhraseSearch, documents: Sequence[Sequence[Request]]) -> list[list[str]] | None:
    """From lines, or from the segments of a NIST test set."""
    if not isinstance(path := searcher.engine.configuration.start, Path):
        return None
    if path.suffix.lower() == ".xml":
        saved = read_file(path, side="translation").documents
        traces = [segment.text.plain for document in saved for segment in document.segments]
    else:
        traces = read_lines(path)
    if len(traces) != (count := sum(map(len, documents))):
        raise InputError(f"{path} has {len(traces)} saved translations, but there are {count} sentences")
    return divided(traces, documents)


class _LearningCurve:
    """A document whose search has stopped stays at its last translation."""

    def __init__(self) -> None:
        self._texts: list[list[list[str]]] = []
        self._scores: list[str] = []

    def add(self, searched: Searched) -> None:
        results = [*searched.result.snapshots, searched.result]
        self._texts.append([searched.problem.render(result.state) for result in results])
        self._scores = self._scores or ["\t".join(["document", "steps", "score", *searched.result.values])]
        for result in results:
            numbers = (f"{number + 0:.9g}" for number in (result.score, *result.values.values()))
            self._scores.append("\t".join([str(len(self._texts)), str(result.steps), *numbers]))

    def files(self) -> dict[str, list[str]]:
        count = max(map(len, self._texts), default=0)
        return {"scores.tsv": self._scores} | {
            f"{steps:09d}.txt": [line for texts in self._texts for line in texts[min(index, len(texts) - 1)]]
            for index, steps in enumerate(_SNAPSHOT_STEPS[:count])
        }
