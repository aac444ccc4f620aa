"""Mending the faults in a translation."""

from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from docweft.api.checking import (
    Options,
    given_files,
    inputs_of,
    review_of,
    write_report,
)
from docweft.api.inputs import PathName, TextInput, engine_for
from docweft.engines.protocol import Engine
from docweft.formats.content import Content, honours_encoding
from docweft.formats.registry import check_same_format
from docweft.formats.writing import check_outputs, names_folder, write_atomically
from docweft.pipeline.pairing.files import PairedFiles
from docweft.pipeline.review.findings import Checked
from docweft.pipeline.review.fixing import Correction, fixes_for
from docweft.reports.differences import differences


@dataclass(frozen=True)
class FixedFile:
    name: str
    original: bytes
    data: bytes
    output: Path | None

    @property
    def text(self) -> str:
        return Content(self.data, self.name).text


@dataclass(frozen=True)
class Fixed:
    files: list[FixedFile]
    corrections: list[Correction]
    left: Checked
    """What could not be mended, at its place in the file that was given."""

    def diff(self) -> str:
        """A unified diff of each text file; of other files, the sentences that changed."""
        return "".join(
            differences(file.name, file.original, file.data, self.corrections) for file in self.files
        )


@honours_encoding
def fix(
    source: TextInput,
    target: TextInput | None = None,
    *,
    output: PathName | None = None,
    engine: str | Engine | None = None,
    model: str | None = None,
    device: str = "auto",
    track_changes: bool = False,
    report: PathName | None = None,
    **options: Unpack[Options],
) -> Fixed:
    """Make the edits that `check` is sure of, and leave every other byte as it is.

    `output` is a file, or a folder for a folder. With an `engine`, sentences that no edit mends may be
    retranslated. `report` is an HTML report of what is left.
    """
    review = review_of(source, target, options, given_files())
    files = review.files.files
    # A format without tracked changes refuses them here, before the work.
    originals = [file.edited({}, tracked=track_changes) for file in files]
    outputs = _outputs(review.files, output)
    check_outputs([*outputs, report], inputs_of(review, options))
    if outputs[0] and not options.get("format"):
        check_same_format(str(files[0].path), outputs[0])
    fixes = fixes_for(
        review, engine_for(engine, review.brief.languages, device, model) if engine or model else None
    )
    results = [
        FixedFile(str(file.path), original, file.edited(fixes.edits[file], tracked=track_changes), path)
        for file, original, path in zip(files, originals, outputs, strict=True)
    ]
    for result in results:
        if result.output:
            write_atomically(result.output, result.data)
    if report:
        write_report(fixes.left, report)
    return Fixed(results, fixes.corrections, fixes.left)


def _outputs(files: PairedFiles, output: PathName | None) -> list[Path | None]:
    if output is None:
        return [None] * len(files.files)
    if files.folder:
        return [Path(output, file.path.relative_to(files.folder)) for file in files.files]
    return [Path(output, files.files[0].path.name) if names_folder(output) else Path(output)]
