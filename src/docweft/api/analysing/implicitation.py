"""Counting the connectives that translations leave out, or add."""

from collections.abc import Sequence
from pathlib import Path

from docweft.analysis.implicitation import Implicitation, study
from docweft.api.analysing.texts import Translations, read_texts, report_output
from docweft.api.inputs import PathName, TextInput
from docweft.discourse.connectives.equivalents import equivalents
from docweft.errors import InputError
from docweft.formats.content import honours_encoding
from docweft.language.locales import trait
from docweft.metrics.reading import Reader


@honours_encoding
def analyze_implicitation(
    source: TextInput,
    translations: Translations = (),
    *,
    reference: TextInput | None = None,
    source_language: str | None = None,
    target_language: str | None = None,
    dictionaries: Sequence[PathName] = (),
    every_match: bool = False,
    report: PathName | None = None,
    overwrite: bool = False,
    format: str | None = None,
    encoding: str | None = None,
    docids: PathName | None = None,
) -> Implicitation:
    """Study how the `reference` and the `translations` (a list, or a mapping by name) render connectives.

    `dictionaries` add equivalents. With `every_match`, "as" counts in "as tall as" too. `report` is an HTML
    file to write.
    """
    outputs = report_output(report, overwrite, translations, source, reference, docids, *dictionaries)
    reader = Reader(format, source_language, target_language)
    corpus, languages = read_texts(source, translations, reference, reader, docids)
    if not trait(languages.source, "analysed"):
        raise InputError("implicitation is studied from English only")
    known = equivalents(languages.target, list(map(Path, dictionaries)))
    if not known:
        raise InputError(
            f"there is no dictionary of connectives for {languages.target}; give one with --dictionary"
        )
    result = study(corpus, languages, known, every_match)
    if report:
        from docweft.reports.implicitation import as_html

        outputs.write(Path(report), as_html(result).encode())
    return result
