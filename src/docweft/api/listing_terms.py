"""A text's names and terms: as a glossary, or as suggestions written into the source."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import get_args

from spacy.tokens import Token

from docweft.api.checking import given_files
from docweft.api.inputs import PathName, TextInput, optional_path, path_or_lines
from docweft.discourse.terms.markup import ContentWord, MarkupMode, RenderingCounts
from docweft.document import Edit, LanguagePair, Place, Segment
from docweft.engines.markup import markup_around
from docweft.errors import InputError
from docweft.formats import ParsedFile, files_in, segments_of
from docweft.formats.content import honours_encoding, read_bytes
from docweft.formats.glossary import glossary_bytes
from docweft.formats.glossary.extending import extended
from docweft.formats.outputs import Outputs, state_of
from docweft.formats.spreadsheet import Cell
from docweft.language.codes import language_locale
from docweft.language.given_annotation import GivenFiles
from docweft.language.inflection import grammar_for
from docweft.pipeline.pairing.files import PairedFiles, Reading, open_files
from docweft.pipeline.pairing.originals import originals_in
from docweft.pipeline.pairing.sentences import PairedDocument
from docweft.pipeline.review.bitexts import read_parts
from docweft.pipeline.review.listing import ListedTerm, list_terms, untranslated_bitexts

logger = logging.getLogger(__name__)

_UNDETERMINED = "und"


@dataclass(frozen=True)
class Listing:
    data: bytes
    """The glossary's file or, with `markup`, the source's."""
    terms: list[ListedTerm]
    """Empty with `markup`."""


@honours_encoding
def terms(
    source: TextInput,
    target: TextInput | None = None,
    *,
    source_language: str | None = None,
    target_language: str | None = None,
    output: PathName | None = None,
    overwrite: bool = False,
    min_count: int = 2,
    markup: MarkupMode | None = None,
    format: str | None = None,
    encoding: str | None = None,
    docids: PathName | None = None,
    source_tags: PathName | None = None,
    target_tags: PathName | None = None,
    alignment: PathName | None = None,
) -> Listing:
    """List the names and terms that occur `min_count` times, with their renderings if there is a translation.

    The name of `output` picks the glossary's format; the default is TSV. One that someone has filled in
    is kept and gains the new terms, unless `overwrite`. With `markup`, the result is the source instead,
    with a suggestion around each word that has several renderings.
    """
    given = given_files(source_tags, target_tags, alignment)
    has_given = any(vars(given).values())
    if markup not in (None, *get_args(MarkupMode)):
        raise InputError(f"unknown markup {markup!r}; choose restrictive or probabilistic")
    if target is None and (markup or has_given):
        raise InputError("--markup, tags and alignments need the translation as a second file")
    reading = Reading(
        source_language,
        target_language,
        format or ("lines" if has_given else None),
        optional_path(docids),
        may_guess=True,
    )
    texts = path_or_lines(source), None if target is None else path_or_lines(target)
    paths = [text for text in texts if isinstance(text, Path)]
    inside = [file for path in paths if path.is_dir() for file in files_in(path)]
    is_filled_in = output and not (markup or overwrite) and state_of(output) in ("changed", "foreign")
    filled_in = Path(output) if output and is_filled_in else None
    inputs = [*paths, *inside, reading.docids, *vars(given).values()]
    outputs = Outputs([output], inputs, overwrite=overwrite, continuing=filter(None, [filled_in]))
    if markup:
        listing = Listing(_marked_up(open_files(*texts, reading), given, markup), [])
    else:
        languages, list_them = _opened(*texts, reading, given, min_count)
        if filled_in:
            extended(read_bytes(filled_in), str(filled_in), languages, [], {})  # refuses before the work
        listed = list_them()
        listing = Listing(_glossary(listed, languages, str(output or "glossary.tsv"), filled_in), listed)
    if output:
        outputs.write(Path(output), listing.data)
    return listing


def _opened(
    source: Path | Sequence[str],
    target: Path | Sequence[str] | None,
    reading: Reading,
    given: GivenFiles,
    least: int,
) -> tuple[LanguagePair, Callable[[], list[ListedTerm]]]:
    """The languages, and the work that is still to do."""
    if target is None:
        texts: Sequence[Path | Sequence[str]] = [source]
        if isinstance(source, Path) and source.is_dir():
            texts, _ = originals_in(source, reading.source_language)
        sources = [reading.read(each, "source") for each in texts]
        if not sources:
            raise InputError(f"{source} holds no file in a format that docweft reads")
        if not any(map(_holds_translations, sources)):
            names = reading.source_language or sources[0].language or "en", reading.target_language
            languages = LanguagePair(
                language_locale(names[0]), language_locale(names[1]) if names[1] else _UNDETERMINED
            )
            bitexts = untranslated_bitexts(sources, languages.source)
            return languages, partial(
                list_terms, bitexts, LanguagePair(languages.source, _UNDETERMINED), least
            )
    files = open_files(source, target, reading)
    translated = (part.bitext for part in read_parts(files, given))
    return files.languages, partial(list_terms, translated, files.languages, least)


def _holds_translations(file: ParsedFile) -> bool:
    return any(each.translation and each.translation.plain for each in segments_of(file))


def _glossary(listed: list[ListedTerm], languages: LanguagePair, name: str, filled_in: Path | None) -> bytes:
    columns: dict[str, list[Cell]] = {
        "kind": [term.kind for term in listed],
        "count": [term.count for term in listed],
    }
    if any(term.renderings for term in listed):
        columns["seen as"] = [
            ", ".join(f"{form} ({n})" for form, n in term.renderings.most_common()) for term in listed
        ]
    columns["example"] = [term.example for term in listed]
    entries = [term.entry for term in listed]
    if filled_in:
        data, added = extended(read_bytes(filled_in), name, languages, entries, columns)
        logger.info("%s: kept all that it held, and added %d new term(s)", name, added)
        return data
    target = None if languages.target == _UNDETERMINED else languages.target_locale
    return glossary_bytes(entries, name, (languages.source_locale, target), columns)


def _marked_up(files: PairedFiles, given: GivenFiles, mode: MarkupMode) -> bytes:
    if files.folder or files.files[0].source.bilingual:
        raise InputError("--markup takes one source file and one translation")
    language = files.languages.target
    lemma: Callable[[Token], str] = _given_lemma if given.target_tags else grammar_for(language).lemma
    counts: dict[PairedDocument, RenderingCounts] = defaultdict(lambda: RenderingCounts(language, lemma))
    words: list[tuple[RenderingCounts, ContentWord, Place]] = []
    for part in read_parts(files, given):
        for sentence, pair in zip(part.sentences, part.bitext, strict=True):
            own = counts[sentence.document]
            words += [(own, word, sentence.source.locate(word.span)[0]) for word in own.add(pair)]
    edits: dict[Segment, list[Edit]] = defaultdict(list)
    for own, word, (segment, span) in words:
        if choices := own.choices(word, mode):
            edits[segment] += markup_around(span, choices, probabilities=mode == "probabilistic")
    return files.files[0].source.edited(edits)


def _given_lemma(token: Token) -> str:
    return token.lemma_ or token.text
