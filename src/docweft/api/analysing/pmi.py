"""Building the store of word associations that lexical tightness needs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from operator import itemgetter
from os import PathLike
from pathlib import Path

from docweft.api.inputs import PathName
from docweft.document import Span
from docweft.errors import InputError
from docweft.formats import format_of, read_file
from docweft.formats.content import honours_encoding
from docweft.formats.writing import new_folder
from docweft.language.codes import language_code
from docweft.language.locales import trait
from docweft.language.pmi import PmiStore
from docweft.language.pmi.counting import write_store
from docweft.language.pmi.words import ContentWords, function_words
from docweft.language.sentences import LONGEST_SENTENCE, cut_to_length
from docweft.pipeline.jobs.parts import divided, packed
from docweft.training.reading import stream_lines, zip_lines


@honours_encoding
def build_pmi(
    corpus: PathName | Sequence[PathName],
    output: PathName,
    *,
    language: str,
    lines: int | None = None,
    docids: PathName | None = None,
    tag_all: bool = False,
    format: str | None = None,
    encoding: str | None = None,
) -> PmiStore:
    """Count the content words that share a paragraph of the corpus's files, into the new folder `output`.

    A paragraph is one line or segment, or `lines` of them, or those in a row with the same id in `docids`.
    The tagger reads the corpus's opening and lists its function words; with `tag_all` it reads everything.
    """
    files = [Path(corpus)] if isinstance(corpus, str | PathLike) else list(map(Path, corpus))
    folder, language = Path(output), language_code(language)
    if not files or (docids and len(files) > 1):
        raise InputError("--docids goes with one file" if files else "give at least one file of text")
    if lines is not None and lines < 1:
        raise InputError("--lines must be 1 or more")
    if missing := [path for path in (*files, docids) if path and not Path(path).exists()]:
        raise InputError(f"cannot read {missing[0]}: no such file")
    paragraphs = chain.from_iterable(_paragraphs(path, lines, docids, format) for path in files)
    with new_folder(folder, files) as draft:
        _count(paragraphs, language, tag_all or bool(trait(language, "unspaced")), draft)
    return PmiStore(folder)


def _count(paragraphs: Iterable[list[str]], language: str, tag_all: bool, folder: Path) -> None:
    batches = packed((pieces, sum(map(len, pieces)) + 1) for pieces in map(_pieces, paragraphs))
    opening = next(batches, [])
    content = ContentWords(language, None if tag_all else function_words(_sample(opening), language))
    words = (
        list(chain.from_iterable(pieces))
        for batch in chain([opening], batches)
        for pieces in divided(content.of(list(chain.from_iterable(batch))), batch)
    )
    write_store(words, content, folder)


def _paragraphs(
    path: Path, lines: int | None, docids: PathName | None, format: str | None
) -> Iterator[list[str]]:
    groups: Iterable[Iterator[str]]
    if docids:
        by_id = groupby(zip_lines(path, Path(docids)), itemgetter(1))
        groups = (map(itemgetter(0), group) for _, group in by_id)
    elif format == "lines" or (not format and format_of(str(path)) in (None, "text")):
        groups = [stream_lines(path)]
    else:
        documents = read_file(path, format).documents
        groups = ((segment.text.plain for segment in document.segments) for document in documents)
    for group in groups:
        filled = filter(None, group)
        while paragraph := list(islice(filled, lines or (None if docids else 1))):
            yield paragraph


def _pieces(paragraph: Iterable[str]) -> list[str]:
    """Short enough for the tagger."""
    longest = 10 * LONGEST_SENTENCE
    return [span.of(line) for line in paragraph for span in cut_to_length(line, Span(0, len(line)), longest)]


def _sample(paragraphs: Iterable[list[str]]) -> list[str]:
    return next(packed((piece, len(piece) + 1) for pieces in paragraphs for piece in pieces), [])
