"""Translating, checking and fixing all that a `docweft.toml` names."""

import logging
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import docweft
from docweft.api.allowing import demands, note_allowed, require_allowed
from docweft.api.inputs import PathName
from docweft.api.several import analysing_sources_once, for_language, require_own_files, translated
from docweft.errors import InputError
from docweft.formats.lock import Lock
from docweft.formats.project import LOCK, NAME, PATHS, ProjectFile, find_project, read_project
from docweft.language.codes import language_locale

if TYPE_CHECKING:
    from docweft.api.fixing import Fixed
    from docweft.api.translating import Translation
    from docweft.pipeline.review.findings import Checked

logger = logging.getLogger(__name__)

Job = dict[str, Any]
"""The settings for one source and one language."""
_ONLY_FOR_ENGINES = ("engine", "model", "style", "weights")
_NAMES_OF_FILES = (*PATHS, "report", "previous", "chains", "classifier", "pmi", "docids", "dismissals")


def translate_project(
    folder: PathName = ".", *, target_languages: Sequence[str] = (), **options: Any
) -> "list[Translation]":
    """Bring each output of the project in or above `folder` up to date. `options` outrank its settings.

    `previous` is a folder with the project as it was when its outputs without a record were translated.
    """
    with _jobs(folder, target_languages, options, without=("rules",)) as jobs:
        results = []
        with analysing_sources_once(len({job["target_language"] for job in jobs})):
            for job in jobs:
                source, locale = job.pop("source"), job.pop("target_language")
                if job.get("previous"):
                    old = Path(job["previous"], source)
                    job["previous"] = old if old.exists() else None
                results.append(translated([source], locale, job | {"lock": LOCK}, len(jobs)))
        return results


def check_project(
    folder: PathName = ".",
    *,
    target_languages: Sequence[str] = (),
    dismiss: Sequence[str] = (),
    undismiss: Sequence[str] = (),
    **options: Any,
) -> "list[Checked]":
    """`check`, for each output of the project."""
    from docweft.pipeline.review.dismissals import dismissals_beside, restore

    with _jobs(folder, target_languages, options, without=_ONLY_FOR_ENGINES) as jobs:
        sides = [(job.pop("source"), _existing(job.pop("output"))) for job in jobs]
        files = (
            job.get("dismissals") or dismissals_beside(both[1]) for job, both in zip(jobs, sides, strict=True)
        )
        restore(undismiss, list(map(Path, files)))
        with analysing_sources_once(len({job["target_language"] for job in jobs})):
            results = [docweft.check(*both, **job) for job, both in zip(jobs, sides, strict=True)]
        ids = [{one.id for one in (*result.findings, *result.dismissed)} for result in results]
        if unknown := set(dismiss).difference(*ids):
            raise InputError(f"no finding has the id {min(unknown)!r}, so none was dismissed")
        return [
            docweft.check(*both, dismiss=own, **job) if (own := found.intersection(dismiss)) else result
            for job, both, result, found in zip(jobs, sides, results, ids, strict=True)
        ]


def fix_project(
    folder: PathName = ".", *, target_languages: Sequence[str] = (), in_place: bool = True, **options: Any
) -> "list[Fixed]":
    """`fix`, for each output of the project. A copy of each file that changes is kept in the data folder.

    The project's engine is not asked, since it would reword people's sentences.
    """
    from docweft.formats.content import read_bytes
    from docweft.formats.records import keep_copy
    from docweft.formats.writing import write_atomically

    with _jobs(folder, target_languages, options, without=_ONLY_FOR_ENGINES) as jobs:
        results = []
        for job in jobs:
            results.append(docweft.fix(job.pop("source"), _existing(job.pop("output")), **job))
            for file in results[-1].files:
                if in_place and file.data != file.original:
                    if read_bytes(file.name) != file.original:
                        raise InputError(f"{file.name} was changed while docweft was at work, and is left")
                    logger.info("%s, as it was before, is kept as %s", file.name, keep_copy(Path(file.name)))
                    write_atomically(file.name, file.data)
        return results


def allow(folder: PathName = ".", *, revoke: bool = False) -> list[str]:
    """Let the project's file do what it asks for now, on this machine. Returns what that is."""
    project = _project(folder)
    with chdir(project.path.parent):
        wanted = {} if revoke else demands(_settings(project, project.target_languages))
    note_allowed(project.path, wanted)
    return list(wanted)


def _project(folder: PathName) -> ProjectFile:
    if not (path := find_project(Path(folder))):
        raise InputError(f"name a FILE, or make a {NAME} with `docweft init`")
    return read_project(path)


def _existing(output: str) -> Path:
    if not Path(output).exists():
        raise InputError(f"there is no {output} yet; `docweft translate` makes it")
    return Path(output)


def _settings(project: ProjectFile, languages: Sequence[str]) -> list[Job]:
    return [
        for_language(project.settings | project.by_language.get(code, {}) | file, language_locale(code))
        | {"source_language": project.source_language, "target_language": language_locale(code)}
        for file in project.files
        for code in languages
    ]


@contextmanager
def _jobs(
    folder: PathName, languages: Sequence[str], options: Mapping[str, Any], without: Sequence[str]
) -> Iterator[list[Job]]:
    """In the project's folder, where its commands and paths are at home."""
    project = _project(folder)
    if "output" in options:
        raise InputError(f"{NAME} names the outputs, so -o goes only with a FILE")
    known = {language_locale(code): code for code in project.target_languages}
    if others := [code for code in languages if language_locale(code) not in known]:
        raise InputError(f"{others[0]} is not among the languages of {project.path}; add it to `to`")
    languages = list(dict.fromkeys(known[language_locale(code)] for code in languages or known))
    given = {name: _absolute(value) if name in _NAMES_OF_FILES else value for name, value in options.items()}
    left_out = {*without, *given, *(("model",) if "engine" in given else ())}
    with chdir(project.path.parent):
        own = [
            {name: value for name, value in job.items() if name not in left_out}
            for job in _settings(project, languages)
        ]
        require_allowed(project.path, demands(own))
        jobs = [job | for_language(given, job["target_language"]) for job in own]
        count = len(languages)
        for first in range(0, len(jobs), count):
            some = jobs[first : first + count]
            require_own_files(some, [job["target_language"] for job in some])
        outputs = Counter(Path(job["output"]) for job in jobs if not Path(job["source"]).is_dir())
        if twice := [path for path, times in outputs.items() if times > 1]:
            raise InputError(f"{project.path} names {twice[0]} for two outputs")
        if given.get("report") and len(project.files) > 1:
            raise InputError("a report is of one [[files]] table; name its files")
        Lock(Path(LOCK)).introduce_outputs()
        yield jobs


def _absolute(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_absolute, value))
    return Path(value).absolute() if isinstance(value, str | os.PathLike) else value
