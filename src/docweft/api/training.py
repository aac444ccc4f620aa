"""`train`: parallel text to a phrase-based model."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docweft.engines.phrase.folder import load_folder
from docweft.errors import InputError
from docweft.language.codes import language_pair
from docweft.training.aligning import require_aligner
from docweft.training.exporting import export_for_moses
from docweft.training.phrase_model import TrainingData, TrainingSummary, build_model
from docweft.training.reading import group_files
from docweft.training.settings import TrainingSettings


def train(
    *files: Path | str,
    source_language: str,
    target_language: str,
    output: Path | str,
    monolingual: Sequence[Path | str] = (),
    alignments: Sequence[Path | str] = (),
    moses: bool = False,
    **settings: Any,
) -> TrainingSummary:
    """Train a model in the new folder `output`, which appears only when it is complete.

    `files` are a source and a target file for each corpus, or TMX files; any may be gzipped. `monolingual`
    is more target text for the language model. `alignments`, one file for each corpus, spare the aligner.
    `moses` also writes the model as Moses's text files. `settings` are the fields of `TrainingSettings`.
    """
    chosen, output = TrainingSettings(**settings), Path(output)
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
    try:
        return _train_into(output.resolve(), data, chosen, moses)
    except OSError as error:
        raise InputError(f"cannot write {output}: {error.strerror}") from error


def _train_into(output: Path, data: TrainingData, settings: TrainingSettings, moses: bool) -> TrainingSummary:
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise InputError(f"{output} already exists; remove it or choose another folder")
    output.parent.mkdir(parents=True, exist_ok=True)
    # Beside the output, since the system's temporary folder is often small or held in memory.
    with TemporaryDirectory(prefix=".docweft-", dir=output.parent, ignore_cleanup_errors=True) as temporary:
        folder, work = Path(temporary, "model"), Path(temporary, "work")
        folder.mkdir()
        work.mkdir()
        summary = build_model(data, settings, folder, work)
        if moses:
            export_for_moses(load_folder(folder), folder / "moses")
        if output.exists():
            output.rmdir()
        folder.rename(output)
    return summary
