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
from docweft.api.destinations import files_of_engine
from docweft.api.inputs import PathName, TextInput, engine_for, telling_usage
from docweft.engines.protocol import Engine
from docweft.formats.content import Content, assuming, given_encoding, honours_encoding
from docweft.formats.outputs import Outputs
from docweft.formats.records import Origin
from docweft.formats.registry import check_same_format
from docweft.formats.writing import names_folder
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
    encoding: str | None = None
    """As the user named it."""

    @property
    def text(self) -> str:
        with assuming(self.encoding):
            return Content(self.data, self.name, may_declare=True).text


@dataclass(frozen=True)
class Fixed:
    files: list[FixedFile]
    corrections: list[Correction]
    left: Checked
    """What could not be mended, at its place in the file that was given."""

    def diff(self) -> str:
        """A unified diff of each text file; of other files, the sentences that changed."""
        with assuming(self.files[0].encoding):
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
    change_approved: bool = False,
    report: PathName | None = None,
    overwrite: bool = False,
    **options: Unpack[Options],
) -> Fixed:
    """Make the edits that `check` is sure of, and leave every other byte as it is.

    `output` is a file, or a folder for a folder. With an `engine`, sentences that no edit mends may be
    retranslated. `report` is an HTML report of what is left. Signed-off units are only checked, unless
    `change_approved`. `overwrite` allows replacing files that docweft did not write as they are.
    """
    review = review_of(source, target, options, given_files())
    files = review.files.files
    # A format without tracked changes refuses them here, before the work.
    originals = [file.edited({}, tracked=track_changes) for file in files]
    paths = _outputs(review.files, output)
    inputs = [*inputs_of(review, options), *files_of_engine(engine)]
    outputs = Outputs([*paths, report], inputs, overwrite=overwrite)
    if paths[0] and not options.get("format"):
        check_same_format(str(files[0].path), paths[0])
    loaded = engine_for(engine, review.brief.languages, device, model) if engine or model else None
    with telling_usage(loaded):
        fixes = fixes_for(review, loaded, change_approved=change_approved)
    results = [
        FixedFile(
            str(file.path),
            original,
            file.edited(fixes.edits[file], tracked=track_changes),
            path,
            given_encoding(),
        )
        for file, original, path in zip(files, originals, paths, strict=True)
    ]
    for file, result in zip(files, results, strict=True):
        if result.output:
            outputs.write(
                result.output, result.data, Origin(str(file.path.resolve()), review.brief.languages.locales)
            )
    if report:
        write_report(fixes.left, report, outputs)
    return Fixed(results, fixes.corrections, fixes.left)


def _outputs(files: PairedFiles, output: PathName | None) -> list[Path | None]:
    if output is None:
        return [None] * len(files.files)
    if files.folder:
        return [Path(output, file.path.relative_to(files.folder)) for file in files.files]
    return [Path(output, files.files[0].path.name) if names_folder(output) else Path(output)]
