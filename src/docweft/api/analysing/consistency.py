"""Measuring how steadily repeated words are translated."""

from collections import Counter
from dataclasses import replace
from os import PathLike
from pathlib import Path

from docweft.analysis.consistency import Consistency, study
from docweft.api.analysing.texts import Translations, read_texts, report_output
from docweft.api.inputs import PathName, TextInput, brief_of
from docweft.errors import InputError
from docweft.formats import read_lines
from docweft.formats.content import honours_encoding
from docweft.language.locales import trait
from docweft.language.verb_frequency import VerbBands
from docweft.language.wordnet import NounDepths
from docweft.metrics.corpus import Corpus
from docweft.metrics.reading import Reader


@honours_encoding
def analyze_consistency(
    source: TextInput,
    translations: Translations = (),
    *,
    reference: TextInput | None = None,
    source_language: str | None = None,
    target_language: str | None = None,
    genres: TextInput | None = None,
    verb_counts: PathName | None = None,
    chains: PathName | None = None,
    wordnet: PathName | None = None,
    report: PathName | None = None,
    overwrite: bool = False,
    format: str | None = None,
    encoding: str | None = None,
    docids: PathName | None = None,
) -> Consistency:
    """Take the HHI of each repeated source word, in the `reference` and in the `translations`.

    `genres` names each segment's genre, or each document's. `verb_counts` lists a lemma and its count in
    some large corpus on each line. `chains` is your coreference, in CoNLL-U. `wordnet` is the folder of
    its database, for the depth of the nouns that adjectives modify.
    """
    outputs = report_output(
        report, overwrite, translations, source, reference, genres, verb_counts, chains, docids
    )
    reader = Reader(format, source_language, target_language)
    corpus, languages = read_texts(source, translations, reference, reader, docids)
    by_document = None if genres is None else _genres(genres, corpus)
    bands = _bands(Path(verb_counts)) if verb_counts else None
    if wordnet and not any(trait(language, "analysed") for language in languages):
        raise InputError("--wordnet needs English as the source or as the translation")
    depths = NounDepths(Path(wordnet)) if wordnet else None
    result = replace(study(corpus, brief_of(languages, chains=chains), by_document, bands), wordnet=depths)
    if report:
        from docweft.reports.consistency import as_html

        outputs.write(Path(report), as_html(result).encode())
    return result


def _genres(given: TextInput, corpus: Corpus) -> list[str]:
    name, lines = (given, read_lines(Path(given))) if isinstance(given, str | PathLike) else ("genres", given)
    genres = [line.strip() for line in "\n".join(lines).rstrip().split("\n")]
    if len(genres) == len(corpus.starts):
        return genres
    if len(genres) != corpus.segments:
        raise InputError(
            f"{name} has {len(genres)} lines; give one for each segment ({corpus.segments}) "
            f"or document ({len(corpus.starts)})"
        )
    for id, document in zip(corpus.document_ids, corpus.documents, strict=True):
        if len(set(genres[document]) - {""}) > 1:
            raise InputError(f"{name} gives document {id!r} several genres; --docids names the documents")
    return [max(genres[document]) for document in corpus.documents]


def _bands(path: Path) -> VerbBands:
    counts: Counter[str] = Counter()
    for number, line in enumerate(read_lines(path), 1):
        match line.lower().split():
            case [lemma, count] if count.isdecimal():
                counts[lemma] += int(count)
            case [_, *_]:
                raise InputError(f"{path}, line {number}: expected a verb and its count")
    if not counts:
        raise InputError(f"{path} lists no verbs")
    return VerbBands(counts)
