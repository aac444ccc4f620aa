"""Cutting a text into meaning units, and pairing them with those of its translation."""

from docweft.analysis.units import SegmentUnits, paired_units, units_of
from docweft.api.analysing.texts import read_texts
from docweft.api.inputs import TextInput
from docweft.formats.content import honours_encoding
from docweft.language.codes import language_code
from docweft.language.units import words_per_unit
from docweft.metrics.reading import Reader


@honours_encoding
def meaning_units(
    source: TextInput,
    translation: TextInput | None = None,
    *,
    source_language: str | None = None,
    target_language: str | None = None,
    granularity: str | float = "medium",
    format: str | None = None,
    encoding: str | None = None,
) -> list[SegmentUnits]:
    """Each segment's units. `granularity` is `fine`, `medium`, `coarse` or a number of words."""
    words, reader = words_per_unit(granularity), Reader(format, source_language, target_language)
    if translation is None:
        corpus = reader.corpus({"the text": [source]}, [], source, None)
        return list(units_of(corpus.source or (), language_code(corpus.source_language or "en"), words))
    corpus, languages = read_texts(source, [translation], None, reader)
    [targets], *_ = corpus.systems.values()
    return list(paired_units(corpus.source or (), targets, languages, words))
