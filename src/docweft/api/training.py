"""`train`: parallel text to a phrase-based model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from docweft.engines.phrase.folder import load_folder
from docweft.errors import InputError
from docweft.formats.content import honours_encoding
from docweft.formats.writing import new_folder
from docweft.language.codes import language_pair
from docweft.training.aligning import require_aligner
from docweft.training.exporting import export_for_moses
from docweft.training.phrase_model import TrainingData, TrainingSummary, build_model
from docweft.training.reading import group_files
from docweft.training.settings import TrainingSettings


@honours_encoding
def train(
    *files: Path | str,
    source_language: str,
    target_language: str,
    output: Path | str,
    monolingual: Sequence[Path | str] = (),
    alignments: Sequence[Path | str] = (),
    moses: bool = False,
    encoding: str | None = None,
    **settings: Any,
) -> TrainingSummary:
    """Train a model in the new folder `output`, which appears only when it is complete.

    `files` are a source and a target file for each corpus, or TMX files; any may be gzipped. `monolingual`
    is more target text for the language model. `alignments`, one file for each corpus, spare the aligner.
    `moses` also writes the model as Moses's text files. `settings` are the fields of `TrainingSettings`.
    """
    chosen = TrainingSettings(**settings)
    for path in map(Path, (*files, *monolingual, *alignments)):
        if not path.exists():
            raise InputError(f"cannot read {path}: there is no such file")
    corpora = group_files([Path(path) for path in files])
    if not alignments:
        require_aligner()
    elif chosen.tokenised and len(files) == 2 * len(corpora) == 2 * len(alignments):
        corpora = [(*pair, Path(links)) for pair, links in zip(corpora, alignments, strict=True)]
    else:
        raise InputError("--alignments needs --tokenised, and one file for each source and target file")
    data = TrainingData(
        language_pair(source_language, target_language), corpora, list(map(Path, monolingual))
    )
    with new_folder(Path(output), (*files, *monolingual)) as folder:
        (work := folder.with_name("work")).mkdir()
        summary = build_model(data, chosen, folder, work)
        if moses:
            export_for_moses(load_folder(folder), folder / "moses")
    return summary
