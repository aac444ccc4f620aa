"""Scoring translations."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from docweft.api.inputs import GlossaryInput, PathName, glossary_entries
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.content import honours_encoding
from docweft.formats.glossary import GlossaryEntry
from docweft.metrics.comparison import Comparison
from docweft.metrics.corpus import Corpus
from docweft.metrics.evaluation import compare
from docweft.metrics.reading import Input, Reader
from docweft.metrics.selection import select
from docweft.metrics.significance import Significance
from docweft.pipeline.jobs.workers import spread


@dataclass(frozen=True)
class System:
    """A named system, with its translation from each of one or more tuning runs."""

    name: str
    runs: Sequence[Input]


@honours_encoding
def score(
    hypotheses: PathName | Iterable[Input | System] | Mapping[str, Input],
    references: PathName | Iterable[Input] = (),
    *,
    source: Input | None = None,
    source_language: str | None = None,
    target_language: str | None = None,
    metrics: str | Iterable[str] | None = None,
    docids: Input | None = None,
    format: str | None = None,
    encoding: str | None = None,
    glossary: GlossaryInput = None,
    pmi: PathName | None = None,
    significance: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    tokenizer: str | None = None,
    lowercase: bool = False,
) -> Comparison:
    """Score one or more systems, on the whole set and on each document.

    Every text is a file's path or a list of its segments, so `score([lines], [reference_lines])` scores
    one system against one reference. Without `metrics`, gives BLEU and chrF, or the document measures if
    there is no reference. `significance` is `bootstrap` or `randomisation`, against the first system.
    `pmi` is a store that `build_pmi` made; it adds lexical tightness.
    """
    if trials is not None and not significance:
        raise InputError("--trials goes with --significance")
    test = Significance.named(significance, trials, seed) if significance else None
    references = [references] if isinstance(references, str | PathLike) else list(references)
    reader = Reader(format, source_language, target_language)
    corpus = reader.corpus(_systems(hypotheses), references, source, docids)
    asked = [metrics] if isinstance(metrics, str) else metrics
    selection = select(asked, corpus, _entries(glossary, corpus), Path(pmi) if pmi else None)
    return compare(corpus, selection, test, tokenizer, lowercase, spread)


def _entries(glossary: GlossaryInput, corpus: Corpus) -> tuple[GlossaryEntry, ...]:
    if glossary is None:
        return ()
    source, target = corpus.locales
    if not (source and target):
        raise InputError("a glossary needs both languages: give --from and --to")
    return glossary_entries(glossary, LanguagePair(source, target))


def _systems(
    hypotheses: PathName | Iterable[Input | System] | Mapping[str, Input],
) -> dict[str, Sequence[Input]]:
    if isinstance(hypotheses, str | PathLike):
        hypotheses = [hypotheses]
    elif isinstance(hypotheses, Mapping):
        hypotheses = [System(name, [text]) for name, text in hypotheses.items()]
    systems: dict[str, Sequence[Input]] = {}
    for number, given in enumerate(hypotheses, 1):
        if not isinstance(given, System):
            given = System(str(given) if isinstance(given, str | PathLike) else f"system {number}", [given])
        if not given.runs:
            raise InputError(f"system {given.name!r} has no translation")
        systems[f"{given.name} ({number})" if given.name in systems else given.name] = given.runs
    if not systems:
        raise InputError("give at least one translation to score")
    return systems
