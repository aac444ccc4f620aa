"""Finding the faults in a translation."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from inspect import signature
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from docweft.api.inputs import (
    GlossaryInput,
    PathName,
    PathsInput,
    TextInput,
    brief_of,
    optional_path,
    path_or_lines,
    paths_of,
)
from docweft.errors import InputError
from docweft.formats import segments_of
from docweft.formats.cast import Formality
from docweft.formats.content import honours_encoding
from docweft.formats.outputs import Outputs
from docweft.language.given_annotation import GivenFiles
from docweft.pipeline.pairing.files import Reading, open_files
from docweft.pipeline.review.checking import KINDS, Review
from docweft.pipeline.review.dismissals import dismissals_beside, read_dismissals, restore, write_dismissals
from docweft.pipeline.review.findings import Checked
from docweft.pipeline.segments.instructing import protect


class Options(TypedDict, total=False):
    """What `check` and `fix` both take."""

    source_language: str | None
    target_language: str | None
    """Both default to what the files declare; the source, failing that, to English."""
    format: str | None
    encoding: str | None
    """That of the files which are not in Unicode. By default it is guessed."""
    docids: PathName | None
    glossary: GlossaryInput
    memory: PathsInput
    """Bilingual files. A sentence that they translate otherwise is a finding."""
    kinds: Collection[str] | None
    """Only these kinds of finding, such as `term`."""
    rules: Mapping[str, str] | Sequence[str] | None
    """For some rules or kinds: `error`, `warning`, `note` or `off`. In a list, each is `rule=level`."""
    protect: Sequence[str]
    """Regular expressions for what must be copied as it is."""
    agreement: Literal["determiners", "adjectives", "all"]
    formality: Formality | None
    cast: PathName | None
    chains: PathName | None
    classifier: PathsInput
    """Files from `train_classifier`, in place of the shipped classifiers."""
    genre: str | None
    dismissals: PathName | None
    """The file of dismissed findings. By default `NAME.dismissed.json` beside the translation."""


@honours_encoding
def check(
    source: TextInput,
    target: TextInput | None = None,
    *,
    report: PathName | None = None,
    overwrite: bool = False,
    dismiss: Iterable[str] = (),
    undismiss: Iterable[str] = (),
    source_tags: PathName | None = None,
    target_tags: PathName | None = None,
    alignment: PathName | None = None,
    **options: Unpack[Options],
) -> Checked:
    """Check a translation against its source; a bilingual file needs no `target`.

    `report` is an HTML file to write. `dismiss` names findings by their `id`, to be left out from now on,
    and `undismiss` those to be shown again.
    The user's own tags and alignment, if given, replace ours.
    """
    restore(list(undismiss), list(filter(None, [_dismissals_file(source, target, options)])))
    given = given_files(source_tags, target_tags, alignment)
    review = review_of(source, target, options, given)
    outputs = Outputs([report], [*inputs_of(review, options), *vars(given).values()], overwrite=overwrite)
    result = review.check()
    if dismiss := list(dismiss):
        _dismiss(dismiss, result, _dismissals_file(source, target, options), review)
    if report:
        write_report(result, report, outputs)
    return result


def review_of(source: TextInput, target: TextInput | None, options: Options, given: GivenFiles) -> Review:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    reading = Reading(
        options.get("source_language"),
        options.get("target_language"),
        options.get("format") or ("lines" if any(vars(given).values()) else None),
        optional_path(options.get("docids")),
    )
    files = open_files(path_or_lines(source), None if target is None else path_or_lines(target), reading)
    segments = (segment for file in files.files for segment in segments_of(file.source))
    protect(segments, options.get("protect") or ())
    demands = {name: value for name, value in options.items() if name in signature(brief_of).parameters}
    brief = brief_of(files.languages, **demands)  # type: ignore[arg-type]
    dismissals = _dismissals_file(source, target, options)
    dismissed = read_dismissals(dismissals) if dismissals else {}
    return Review(
        files, brief, options.get("kinds") or KINDS, dismissed, given, _levels(options.get("rules"))
    )


def _levels(rules: Mapping[str, str] | Sequence[str] | None) -> Mapping[str, str]:
    if isinstance(rules, Mapping):
        return rules
    settings = (rules if isinstance(rules, str) else ",".join(rules or ())).replace(",", " ").split()
    if unclear := [each for each in settings if "=" not in each]:
        raise InputError(f"give the rule {unclear[0]} a level, as in {unclear[0]}=off")
    return {name: level for name, _, level in (each.partition("=") for each in settings)}


def inputs_of(review: Review, options: Options) -> list[object]:
    """Every file that is read, and so must not be written."""
    named = (options.get(name) for name in ("docids", "glossary", "cast", "chains", "dismissals"))
    texts = [path for file in review.files.files for path in (file.source_path, file.path)]
    return [*texts, *named, *paths_of(options.get("memory")), *paths_of(options.get("classifier"))]


def write_report(result: Checked, path: PathName, outputs: Outputs) -> None:
    from docweft.reports.findings_page import findings_page

    outputs.write(path, findings_page(result).encode())


def given_files(*paths: PathName | None) -> GivenFiles:
    return GivenFiles(*map(optional_path, paths))


def _dismissals_file(source: TextInput, target: TextInput | None, options: Options) -> Path | None:
    translation = path_or_lines(source if target is None else target)
    beside = dismissals_beside(translation) if isinstance(translation, Path) else None
    return optional_path(options.get("dismissals")) or beside


def _dismiss(ids: list[str], result: Checked, path: Path | None, review: Review) -> None:
    if path is None:
        raise InputError("name the file that is to keep the dismissals")
    messages = {finding.id: finding.message for finding in (*result.findings, *result.dismissed)}
    if unknown := [each for each in ids if each not in messages]:
        raise InputError(f"no finding has the id {unknown[0]!r}, so none was dismissed")
    dismissed = read_dismissals(path) | {each: messages[each] for each in ids}
    write_dismissals(path, dismissed, [file.path for file in review.files.files])
    result.dismissed += [finding for finding in result.findings if finding.id in ids]
    result.findings = [finding for finding in result.findings if finding.id not in ids]
