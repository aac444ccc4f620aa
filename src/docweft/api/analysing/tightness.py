"""Measuring lexical tightness, and how much of it translation loses."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from docweft.analysis.human_scores import read_human_scores
from docweft.analysis.tightness import Tightness, study
from docweft.api.analysing.texts import Translations, named_texts, report_output
from docweft.api.inputs import PathName, TextInput
from docweft.errors import InputError
from docweft.formats.content import honours_encoding
from docweft.language.codes import language_code
from docweft.language.pmi import PmiStore
from docweft.metrics.corpus import Corpus
from docweft.metrics.reading import Reader

if TYPE_CHECKING:
    from docweft.engines.protocol import Engine


@honours_encoding
def analyze_tightness(
    texts: Translations,
    *,
    pmi: PathName,
    references: Translations = (),
    human_scores: PathName | None = None,
    via: str | Sequence[str] = (),
    engine: "str | Engine | None" = None,
    back_engine: "str | Engine | None" = None,
    model: str | None = None,
    report: PathName | None = None,
    overwrite: bool = False,
    format: str | None = None,
    encoding: str | None = None,
    docids: PathName | None = None,
) -> Tightness:
    """Measure versions of the same documents, by the store that `build_pmi` made for their language.

    With `via`, the one text is an original: `engine` translates it into each of these languages, sentence by
    sentence, and `back_engine` translates it back; `model` is a chat server's. `human_scores` is a table with
    the columns `system`, `score`, and `segment` (from 1) or `document`.
    """
    store = PmiStore(Path(pmi))
    systems, standards = named_texts(texts, "text"), named_texts(references, "reference")
    outputs = report_output(report, overwrite, systems, *standards.values(), human_scores, docids)
    pivots = list(map(language_code, via.replace(",", " ").split() if isinstance(via, str) else via))
    if not systems:
        raise InputError("give at least one text")
    if shared := systems.keys() & standards.keys():
        raise InputError(f"{min(shared)} is both a text and a reference")
    if pivots and (len(systems) > 1 or standards or human_scores):
        raise InputError("--via takes one original text, without --ref or --human-scores")
    if (engine or back_engine or model) and not pivots:
        raise InputError("--engine, --back-engine and --model go with --via")
    corpus, names = _read(standards, systems, format, docids)
    store.check_language(corpus.target_language)
    if pivots:
        [(name, [lines])] = corpus.systems.items()
        returned = {
            f"via {one}": [_round_trip(lines, store.language, one, (engine, back_engine), model)]
            for one in pivots
        }
        corpus, names = replace(corpus, systems=corpus.systems | returned), [name]
    human = read_human_scores(Path(human_scores), corpus) if human_scores else {}
    result = study(corpus, names, store, human)
    if report:
        from docweft.reports.tightness import as_html

        outputs.write(Path(report), as_html(result).encode())
    return result


def _read(
    references: dict[str, TextInput], texts: dict[str, TextInput], format: str | None, docids: PathName | None
) -> tuple[Corpus, list[str]]:
    """The references are among the corpus's systems. Also gives their names."""
    systems = {name: [text] for name, text in texts.items()}
    corpus = Reader(format, None, None).corpus(systems, list(references.values()), None, docids)
    names = list(references)
    if len(names) != len(corpus.references):  # a test set holds several
        names = [f"reference {number + 1}" for number in range(len(corpus.references))]
    first = {name: [lines] for name, lines in zip(names, corpus.references, strict=True)}
    return replace(corpus, systems=first | corpus.systems), names


def _round_trip(
    lines: Sequence[str], language: str, pivot: str, names: "Sequence[str | Engine | None]", model: str | None
) -> Sequence[str]:
    from docweft.api.destinations import InMemory
    from docweft.api.inputs import engine_for
    from docweft.api.translating import translate
    from docweft.language.codes import language_pair

    legs = language_pair(language, pivot), language_pair(pivot, language)
    # Both are loaded first, so that a missing one costs no work.
    engines = [engine_for(name, leg, "auto", model) for name, leg in zip(names, legs, strict=True)]
    text = "".join(" ".join(line.split()) + "\n" for line in lines)
    for engine, (source, target) in zip(engines, legs, strict=True):
        file = InMemory(text.encode(), f"{source} to {target}")
        done = translate(
            file,
            source_language=source,
            target_language=target,
            engine=engine,
            sentence_level=True,
            format="lines",
        )
        text = done.files[0].text
    return text.split("\n")[: len(lines)]
