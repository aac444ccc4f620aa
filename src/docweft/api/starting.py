"""Writing a `docweft.toml` from what a folder holds."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import chdir, suppress
from pathlib import Path

from docweft.api.inputs import PathName
from docweft.api.projects import allow
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats import files_in, format_of
from docweft.formats.outputs import Outputs
from docweft.formats.project import FORMAT_VERSION, NAME
from docweft.formats.resources.names import language_of_strings, renamed
from docweft.formats.tags import locale_of, primary
from docweft.formats.tmx import stream_pairs
from docweft.language.codes import language_locale

_DOCUMENT_FOLDERS = ("docs", "doc", "content")
_NOT_TO_TRANSLATE = re.compile(
    r"(?i)licen[cs]e|copying|changelog|requirements|cmakelists|robots|style|cast|glossary"
)
_NOT_OUR_FOLDERS = {"build", "dist", "site", "target", "vendor", "venv", "site-packages"}
_SETTINGS = {
    "glossary": r"(?:glossary|terms)\.(?:tsv|csv|xlsx|tbx)",
    "cast": r"cast\.(?:tsv|csv|toml|txt)",
}
_TAG = r"([a-z]{2}(?:[-_](?:[A-Z][a-z]{3}|[A-Z]{2}|419)){0,2})"


def init(
    folder: PathName = ".",
    *,
    source_language: str | None = None,
    target_languages: Sequence[str] = (),
    engine: str | None = None,
    overwrite: bool = False,
) -> Path:
    """Write the project's file, and return its path. The languages default to those that are there."""
    path, source = Path(folder, NAME), language_locale(source_language or "en")
    outputs = Outputs([path], overwrite=overwrite)
    with chdir(folder):
        found = [one for one in files_in(".") if not _NOT_OUR_FOLDERS.intersection(one.parts)]
        files = dict(_files(found, source))
        present = {one for output in files.values() for one in _languages_of(output)} - {source}
        settings: dict[str, object] = {"version": FORMAT_VERSION, "from": source}
        settings["to"] = targets = list(map(language_locale, target_languages)) or sorted(present)
        settings["engine"] = engine
        for name, pattern in _SETTINGS.items():
            settings[name] = next(
                (one.name for one in sorted(Path().iterdir()) if re.fullmatch(pattern, one.name)), None
            )
        tables = [("", settings)]
        for target in targets:
            if memories := [
                one.as_posix() for one in found if _is_a_memory(one, LanguagePair(source, target))
            ]:
                tables.append((f"\n[language.{target}]\n", {"memory": memories}))
    if not files:
        raise InputError(f"found nothing in {source} to translate in {Path(folder).resolve()}")
    if not targets:
        raise InputError("found no translations to tell the languages by; name them with --to")
    tables += (("\n[[files]]\n", {"source": one, "output": output}) for one, output in files.items())
    # JSON's strings and lists are TOML's too.
    written = (
        heading
        + "".join(
            f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in table.items() if value
        )
        for heading, table in tables
    )
    outputs.write(path, "".join(written).encode())
    if engine:  # the user has just named it
        allow(folder)
    return path


def _is_a_memory(path: Path, languages: LanguagePair) -> bool:
    if format_of(path.name) == "tmx":
        with suppress(InputError), path.open("rb") as stream:
            return any(stream_pairs(stream, str(path), languages, human_only=True))
    return False


def _files(found: Sequence[Path], source: str) -> Iterator[tuple[str, str]]:
    """Each source, with where its kind of file usually has its translations."""
    for path in found:
        if path.parts[0] in _DOCUMENT_FOLDERS and path.suffix != ".pot":
            home = Path(path.parts[0], source) if Path(path.parts[0], source).is_dir() else path.parts[0]
            yield Path(home).as_posix(), f"{path.parts[0]}/{{lang}}"
        elif output := _output_of(path, source):
            yield path.as_posix(), output.as_posix()


def _output_of(path: Path, source: str) -> Path | None:
    folder, format = path.parent, format_of(path.name)
    if path.suffix == ".pot":
        is_nested = any(folder.glob("*/LC_MESSAGES"))
        return folder / (f"{{locale}}/LC_MESSAGES/{path.stem}.po" if is_nested else "{locale}.po")
    if folder.name == "values":
        return folder.with_name("values-{lang}") / path.name
    if named := language_of_strings(path):
        if primary(named) != primary(source):
            return None
        if (other := renamed(path, "zu-ZA")) != path:
            return other.with_name(other.name.replace("zu-ZA", "{lang}").replace("zu_ZA", "{locale}"))
        return folder.with_name("{lang}" + folder.suffix) / path.name
    is_document = format in ("markdown", "mdx", "html", "docx", "epub", "srt", "vtt", "ass", "text")
    stem, _, last = path.stem.rpartition(".")
    language = locale_of(last) if stem and re.fullmatch(_TAG, last) else None
    if (
        not is_document
        or len(path.parts) > 1
        or _NOT_TO_TRANSLATE.match(path.name)
        or language not in (None, source)
    ):
        return None
    return Path(f"{stem if language else path.stem}.{{lang}}{path.suffix}")


def _languages_of(output: str) -> Iterator[str]:
    before, after = re.split(r"\{lang\}|\{locale\}", output, maxsplit=1)
    for path in Path().glob(f"{before}*{after}"):
        named = re.fullmatch(re.escape(before) + _TAG + re.escape(after), path.as_posix())
        if named and (locale := locale_of(named[1])):
            yield locale
