"""`translate --report`: the page that `check` writes, for a translation that was just made."""

from collections.abc import Iterable
from pathlib import Path

from docweft.api.checking import write_report
from docweft.discourse.brief import Brief
from docweft.formats import ParsedFile, parse_bytes
from docweft.formats.lines import LinesFile
from docweft.formats.outputs import Outputs
from docweft.formats.plain import PlainFile
from docweft.pipeline.pairing.files import PairedFile, PairedFiles
from docweft.pipeline.review.checking import Review


def write_translation_report(
    path: Path,
    outputs: Outputs,
    files: Iterable[tuple[str, ParsedFile, bytes]],
    format: str | None,
    brief: Brief,
    engine: str,
) -> None:
    """`files` are each source's name, the source, and its translation as it was written."""
    paired = []
    for name, source, data in files:
        target = parse_bytes(
            data,
            name,
            "lines"
            if isinstance(source, LinesFile)
            else format or ("text" if isinstance(source, PlainFile) else None),
            side="translation",
            source=brief.languages.source_locale,
            target=brief.languages.target_locale,
        )
        if isinstance(target, LinesFile):
            target.divide([document.id for document in source.documents for _ in document.segments], name)
        paired.append(PairedFile.of(Path(name), source, target, Path(name), brief.languages.target_locale))
    result = Review(
        PairedFiles(paired, brief.languages, Path() if len(paired) > 1 else None, []), brief
    ).check()
    result.unchecked.insert(0, f"Translated with {engine}.")
    write_report(result, path, outputs)
