"""Turns the names that a user asks for into metrics, and checks that their inputs are there."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.glossary import GlossaryEntry
from docweft.metrics.catalogue import METRICS
from docweft.metrics.corpus import Corpus

if TYPE_CHECKING:
    from docweft.discourse.brief import Brief
    from docweft.discourse.phenomenon import Measure

log = logging.getLogger(__name__)

VARIETY = ("ttr", "ovix")
"""Document measures that read the translation alone, untagged."""
ASSOCIATION = ("tightness", "pmi_coverage")
"""Those that read the translation and a PMI store."""
_IN_PAPERS = ("ter", "bleu", "nist", "meteor", "rouge_l")
_SHORTHANDS = {
    "papers": (*_IN_PAPERS, "ulc"),
    "meteor_ex": ("meteor",),
    "meteor_exact": ("meteor",),
    "rouge": ("rouge_l",),
    "rougel": ("rouge_l",),
}


@dataclass
class Selection:
    names: list[str]
    """In the order to show them."""
    measures: list[Measure] = field(default_factory=list)
    """Those among them that need tagged and aligned text."""
    brief: Brief | None = None
    """What those measures were made from."""
    pmi: Path | None = None

    @property
    def combined(self) -> list[str]:
        """What ULC is the mean of."""
        if "ulc" not in self.names:
            return []
        return [name for name in self.names if name in METRICS] or list(_IN_PAPERS)


def select(
    asked: Iterable[str] | None, corpus: Corpus, glossary: tuple[GlossaryEntry, ...], pmi: Path | None = None
) -> Selection:
    names = _expanded(asked) if asked is not None else _default(corpus, glossary)
    if not names:
        raise InputError("--metrics names no metric")
    names = _replaced(names, "all", [*METRICS, "ulc", "document"] if corpus.references else ["document"])
    for name in names:
        if name in (*METRICS, "ulc") and not corpus.references:
            raise InputError(f"{name} needs a reference: give --ref")
    if pmi:
        names = list(dict.fromkeys([*names, *ASSOCIATION]))
    elif wanted := [name for name in names if name in ASSOCIATION]:
        raise InputError(f"{wanted[0]} needs word associations: give --pmi")
    plain = (*METRICS, "ulc", *VARIETY, *ASSOCIATION)
    if corpus.source is None and "document" in names:
        log.info("without --source, the only document measures are TTR and OVIX")
        names = _replaced(names, "document", VARIETY)
    if all(name in plain for name in names):
        return Selection(names, pmi=pmi)

    from docweft.discourse.brief import Brief
    from docweft.metrics.measuring import available_measures

    languages = LanguagePair(corpus.source_language or "und", corpus.target_language or "und")
    brief = Brief(languages, glossary)
    measures = available_measures(brief)
    possible = [
        name for name, measure in measures.items() if corpus.references or not measure.needs_reference
    ]
    names = _replaced(names, "document", [*possible, *VARIETY])
    for name in names:
        if name not in plain:
            _check(name, measures, corpus)
    return Selection(names, [measures[name] for name in names if name not in plain], brief, pmi)


def _default(corpus: Corpus, glossary: tuple[GlossaryEntry, ...]) -> list[str]:
    names = ["bleu", "chrf"] if corpus.references else ["document"]
    return [*names, "term_success"] if glossary else names


def _expanded(asked: Iterable[str]) -> list[str]:
    typed = re.findall(r"[^,\s]+", ",".join(asked).lower().replace("-", "_"))
    names = [name for word in typed for name in _SHORTHANDS.get(word, [word])]
    return list(dict.fromkeys(names))


def _replaced(names: list[str], group: str, members: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(member for name in names for member in (members if name == group else [name])))


def _check(name: str, measures: dict[str, Measure], corpus: Corpus) -> None:
    has_languages = corpus.source_language and corpus.target_language
    if name == "term_success" and name not in measures:
        raise InputError("term_success needs a glossary: give --glossary")
    if name not in measures:
        choices = ", ".join([*METRICS, "ulc", *measures, *VARIETY, *ASSOCIATION, "papers", "document", "all"])
        scope = f"for {corpus.target_language}" if has_languages else "(some need --from and --to)"
        raise InputError(f"no metric {name!r} {scope}: choose from {choices}")
    if corpus.source is None:
        raise InputError(f"{name} needs the source text: give --source")
    if not has_languages:
        raise InputError(f"{name} needs both languages: give --from and --to")
    if measures[name].needs_reference and not corpus.references:
        raise InputError(f"{name} needs a reference: give --ref")
