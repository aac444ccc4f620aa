"""`tune`: feature weights that make an engine's translations of a tuning set most like its references."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from docweft.api.destinations import files_of_engine
from docweft.api.inputs import PathName, engine_for, weights_of
from docweft.document import LanguagePair
from docweft.engines.phrase.engine import PhraseEngine
from docweft.engines.phrase.folder import languages_of
from docweft.engines.protocol import Ability, Engine
from docweft.errors import InputError
from docweft.formats.content import honours_encoding
from docweft.formats.outputs import Outputs
from docweft.language.codes import language_pair
from docweft.metrics.corpus import Corpus
from docweft.metrics.reading import Input, Reader
from docweft.pipeline.jobs.journal import journal_of
from docweft.pipeline.jobs.workers import are_remote
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.reports.learning_curve import learning_curve_page
from docweft.search.weights import with_weights
from docweft.tuning.checkpoints import Checkpoints
from docweft.tuning.history import Tuning
from docweft.tuning.phrase_task import PhraseTuning
from docweft.tuning.rounds import run_rounds
from docweft.tuning.settings import TuningSettings
from docweft.tuning.tuning_set import examples_of

_BEAM = 20
"""Three times as fast as the usual width, and enough to tell good weights from bad."""


@honours_encoding
def tune(
    source: Input,
    *references: Input,
    engine: str | Engine | None = None,
    source_language: str | None = None,
    target_language: str | None = None,
    output: PathName | None = None,
    docids: Input | None = None,
    format: str | None = None,
    encoding: str | None = None,
    sentence_level: bool = False,
    weights: PathName | Mapping[str, float] | None = None,
    fixed: Sequence[str] = (),
    features: Sequence[Any] = (),
    beam: int | None = None,
    tokenised: bool = False,
    report: PathName | None = None,
    overwrite: bool = False,
    device: str = "auto",
    fresh: bool = False,
    **settings: Any,
) -> Tuning:
    """Tune on a source and its references, each a file or a list of lines.

    `weights` is where to start, and `fixed` names those to leave alone. `features`, `beam` and `tokenised`
    are for phrase-based engines, as in `translate`. `settings` are the fields of `TuningSettings`. With an
    `output`, a run that was stopped goes on from its last round, unless `fresh`.
    """
    chosen = TuningSettings(**settings)
    inputs = [source, *references, docids, weights, *files_of_engine(engine)]
    outputs = Outputs([output, report], inputs, overwrite=overwrite)
    if not references:
        raise InputError("give a reference translation to tune on")
    runs = {"the reference": references}
    corpus = Reader(format, source_language, target_language).corpus(runs, [], source, docids)
    languages = _languages(corpus, engine)
    start = weights_of(weights)
    loaded = engine_for(engine, languages, device)
    if are_remote() and not isinstance(engine, str | None):
        raise InputError("workers need the engine by name")
    name = (engine if isinstance(engine, str) else loaded.name) if are_remote() else None
    examples, held = examples_of(corpus, warns=not sentence_level), frozenset(fixed)
    if isinstance(loaded, PhraseEngine):
        options = PhraseOptions(feature=tuple(features), beam=beam or _BEAM, tokenised=tokenised)
        phrases = PhraseTuning(name or loaded, languages, options, start, held, sentence_level, chosen)
        task = phrases.task(examples)
    elif sentence_level or features or beam or tokenised:
        raise InputError("--sentence-level, --feature, --beam and --tokenised need a phrase-based engine")
    elif Ability.SCORE not in loaded.abilities:
        raise InputError(f"{loaded.name} cannot score translations, so no weight would change its output")
    else:
        # The pipeline loads taggers and more, which phrase-based tuning may not need.
        from docweft.pipeline.jobs.remote import EngineName
        from docweft.tuning.revising_task import revising_task

        journal = journal_of(Path(output), fresh=fresh) if output else None
        drafter = EngineName(name, device, None) if name else loaded
        task = revising_task(drafter, languages, examples, start, held, chosen, journal)
    with_weights(task.weights, dict.fromkeys(fixed, 0))  # Refuses unknown names.

    checkpoints = None
    if output:
        decisive = loaded.fingerprint, corpus, replace(chosen, rounds=1), task.weights, sorted(task.fixed)
        identity = repr((decisive, sentence_level, beam, tokenised))
        checkpoints = Checkpoints(Path(f"{output}.rounds"), hashlib.sha256(identity.encode()).hexdigest())
        if fresh:
            checkpoints.clear()
    words = sum(len(line.split()) for example in examples for line in example.references[0])
    tuning = run_rounds(task, words, chosen, checkpoints)
    if report:
        outputs.write(Path(report), learning_curve_page(tuning).encode())
    if output and checkpoints:
        outputs.write(Path(output), tuning.weights_file().encode())
        checkpoints.clear()
    return tuning


def _languages(corpus: Corpus, engine: str | Engine | None) -> LanguagePair:
    """As given or declared by the files, else those of a trained model; the source defaults to English."""
    trained = engine.configuration.text.languages if isinstance(engine, PhraseEngine) else None
    if isinstance(engine, str):
        trained = languages_of(Path(engine))
    target = corpus.locales[1] or (trained and trained.target)
    if not target:
        raise InputError("name the references' language with --to")
    return language_pair(corpus.locales[0] or (trained.source if trained else "en"), target)
