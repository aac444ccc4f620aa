"""Measuring how far annotators agree on meaning units."""

from os import PathLike
from pathlib import Path

from docweft.analysis.segmentation.annotations import read_annotations
from docweft.analysis.segmentation.study import Segmentation, study
from docweft.api.analysing.texts import Translations, named_texts, report_output
from docweft.api.inputs import PathName
from docweft.errors import InputError
from docweft.formats import read_lines
from docweft.formats.content import honours_encoding
from docweft.language.codes import language_code


@honours_encoding
def analyze_segmentation(
    annotators: Translations,
    *,
    language: str | None = None,
    drop_outliers: bool = False,
    agreement: float | None = None,
    phrases: bool = True,
    seed: int = 0,
    report: PathName | None = None,
    overwrite: bool = False,
    encoding: str | None = None,
) -> Segmentation:
    """Compare segmentations of one text: a file or a list of paragraphs each, with ` | ` between units.

    `agreement` is the share of annotators that makes a boundary agreed: by default 0.5, or 0.3 for Chinese,
    and at least two annotators.
    `phrases` parses the text, to name the agreed units' phrase types.
    """
    outputs = report_output(report, overwrite, annotators)
    if agreement is not None and not 0 < agreement <= 1:
        raise InputError("--agreement must be a share above 0 and up to 1, such as 0.5")
    texts = {
        name: read_lines(Path(text)) if isinstance(text, str | PathLike) else text
        for name, text in named_texts(annotators, "annotator").items()
    }
    if len(texts) < 2:
        raise InputError("give the segmentations of at least two annotators")
    annotations = read_annotations(texts, language_code(language) if language else None)
    result = study(annotations, drop_outliers, agreement, seed, phrases)
    if report:
        from docweft.reports.segmentation import as_html

        outputs.write(Path(report), as_html(result).encode())
    return result
