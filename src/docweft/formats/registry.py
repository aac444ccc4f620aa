"""Which module reads which file. A module is imported only when a file needs it."""

import re
from importlib import import_module
from pathlib import Path, PurePath
from typing import NamedTuple

from docweft.document import Document, Segment
from docweft.errors import InputError
from docweft.formats.content import read_bytes, read_lines
from docweft.formats.first_release import is_first_release
from docweft.formats.protocol import ParsedFile, Request, Side
from docweft.formats.tags import locale_of, primary


class _Format(NamedTuple):
    reader: str
    suffixes: tuple[str, ...] = ()


FORMATS = {
    "text": _Format("plain.PlainFile", (".txt", ".text")),
    "lines": _Format("lines.LinesFile"),
    "markdown": _Format("markdown.file.MarkdownFile", (".md", ".markdown", ".mdown", ".mkd")),
    "mdx": _Format("markdown.file.MdxFile", (".mdx",)),
    "html": _Format("html.HtmlFile", (".html", ".htm")),
    "xhtml": _Format("html.XhtmlFile", (".xhtml",)),
    "epub": _Format("epub.EpubFile", (".epub",)),
    "docx": _Format("docx.DocxFile", (".docx", ".docm", ".dotx")),
    "xliff": _Format("xliff.XliffFile", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")),
    "tmx": _Format("tmx.TmxFile", (".tmx",)),
    "po": _Format("po.PoFile", (".po", ".pot")),
    "srt": _Format("subtitles.SrtFile", (".srt",)),
    "vtt": _Format("subtitles.VttFile", (".vtt",)),
    "ass": _Format("ass.AssFile", (".ass", ".ssa")),
    "json": _Format("resources.json.JsonFile", (".json",)),
    "arb": _Format("resources.json.ArbFile", (".arb",)),
    "yaml": _Format("resources.yaml.YamlFile", (".yml", ".yaml")),
    "android": _Format("resources.android.AndroidFile"),
    "strings": _Format("resources.apple.StringsFile", (".strings",)),
    "xcstrings": _Format("resources.xcstrings.CatalogueFile", (".xcstrings",)),
    "properties": _Format("resources.properties.PropertiesFile", (".properties",)),
    "sgml": _Format("testsets.SgmlFile", (".sgm", ".sgml")),
    "wmt": _Format("testsets.XmlSetFile"),
    "nist": _Format("testsets.XmlSetFile"),
}
_FORMER_READERS = {"markdown": "former.Markdown", "po": "former.Po"}
CONTAINERS = ("docx", "epub")
"""The formats that are not text."""
_MOSTLY_SETTINGS = ("json", "yaml", "properties")
_ANDROID_ROOT = re.compile(rb"[^<]*+(?:<!--.*?-->[^<]*+|<[?!][^<]*+)*+<resources[\s/>]", re.DOTALL)
_UNSUPPORTED = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages", ".pdf"), "save it as DOCX"),
    **dict.fromkeys((".xlsx", ".pptx", ".idml", ".resx", ".stringsdict"), "export its text as XLIFF"),
    ".mmax": "an MMAX project can only be read from its folder on disk",
    ".mo": "use the PO file that it was compiled from",
}
_TEST_SET_EXTENSION = re.compile(
    r"(src|source|tgt|trg|target|ref|reference|hyp|hypothesis|sys|out|output|mt|pe|tok|detok|tc|true|lc|utf8)\d*"
)
_CODE_TOO = re.compile("as|asm|bak|cr|cs|di|el|gd|hh|mk|ml|pl|ps|rm|sc|sh|so|ss|st|sv|ts|tt")
"""Language codes that are also the extensions of programs and other things than prose."""
_CODE_WITHOUT_EXTENSION = ("makefile", "dockerfile", "gemfile", "rakefile", "jenkinsfile", "procfile")


def format_of(name: str) -> str | None:
    """The format that a file's name stands for, if any."""
    suffix = PurePath(name).suffix.lower()
    return next((format for format, entry in FORMATS.items() if suffix in entry.suffixes), None)


def is_plain_text(name: str, language: str | None = None) -> bool:
    """Whether a file of this name, in that language, is read as `text` when no format is given."""
    return _format_by_name(name) == "text" and is_known(name, language)


def is_known(name: str, language: str | None = None) -> bool:
    """Whether a name stands for a format, or for prose: `README`, `news.en`, `test.ref`.

    `language` is that of the file's text, which tells Czech from C#.
    """
    last = PurePath(name).name.lower()
    _, dot, extension = last.rpartition(".")
    if not dot:
        return last not in _CODE_WITHOUT_EXTENSION
    if _format_by_name(name) != "text" or format_of(name) or _TEST_SET_EXTENSION.fullmatch(extension):
        return True
    if not (code := primary(extension)):
        return False
    return code == primary(language) or (len(code) == 2 and not _CODE_TOO.fullmatch(extension))


def _format_by_name(name: str) -> str:
    return format_of(name) or ("wmt" if PurePath(name).suffix.lower() == ".xml" else "text")


def check_same_format(source: str, output: Path) -> None:
    """Refuse an output whose name promises a conversion, such as `story.docx` for `story.txt`."""
    suffix, read, promised = output.suffix.lower(), _format_by_name(source), format_of(output.name)
    if suffix == PurePath(source).suffix.lower():
        return
    is_readable_as = promised == "text" and read not in CONTAINERS
    is_alike = promised == read or {promised, read} in (
        {"text", "markdown"},
        {"markdown", "mdx"},
        {"html", "xhtml"},
    )
    if (promised or suffix in _UNSUPPORTED) and not (is_readable_as or is_alike):
        raise InputError(f"cannot write {source} as {suffix}: the result keeps its format, which is {read}")


def segments_of(file: ParsedFile) -> list[Segment]:
    return [segment for document in file.documents for segment in document.segments]


def read_file(
    path: Path | str,
    format: str | None = None,
    docids: Path | str | None = None,
    *,
    source: str | None = None,
    target: str | None = None,
    side: Side = "source",
) -> ParsedFile:
    """Read a file in `format`, or in the one that its name stands for. `docids` implies `lines`.

    `source` and `target` choose among a TMX's languages, and `side` among the texts of a test set.
    """
    path = Path(path)
    if format == "mmax" or (not format and path.suffix.lower() in (".mmax", ".xml")):
        from docweft.formats import mmax

        if format or mmax.is_mmax(path):
            return parse_bytes(mmax.as_nist(path), str(path), "nist", docids, side=side)
    data = read_bytes(path)
    return parse_bytes(data, str(path), format, docids, source=source, target=target, side=side)


def parse_bytes(
    data: bytes,
    name: str,
    format: str | None = None,
    docids: Path | str | None = None,
    *,
    source: str | None = None,
    target: str | None = None,
    side: Side = "source",
) -> ParsedFile:
    """Read a file that is already in memory. `name` picks the format and appears in messages."""
    suffix, format = PurePath(name).suffix.lower(), format or ("lines" if docids else None)
    if not format and suffix in _UNSUPPORTED:
        raise InputError(f"{name}: {suffix} files are not supported; {_UNSUPPORTED[suffix]}")
    if not format and not is_known(name, source if side == "source" else target):
        raise InputError(
            f"{name}: docweft does not know {suffix or 'such'} files, which may hold code or keys; "
            "if this is prose, give --format text, or else name its --format"
        )
    if not format and suffix == ".xml" and _ANDROID_ROOT.match(data[:100_000].replace(b"\0", b"")):
        format = "android"
    format = (format or _format_by_name(name)).lower()
    format = format if format in FORMATS else format_of(f"file.{format}") or format
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    former = _FORMER_READERS.get(format) if is_first_release() else None
    module, _, reader = (former or FORMATS[format].reader).rpartition(".")
    request = Request(locale_of(source), locale_of(target), side)
    if docids and format != "lines":
        raise InputError(f"--docids goes with --format lines, not {format}")
    file = getattr(import_module(f"docweft.formats.{module}"), reader).parse(data, name, request)
    if docids:
        file.divide(read_lines(docids), str(docids))
    return file


def versions_of(file: ParsedFile) -> dict[str, list[Document]]:
    """A test set's systems or references by name; any other file has one version, with an empty name."""
    return getattr(file, "versions", {"": file.documents})


def files_in(folder: Path | str) -> list[Path]:
    """The files under a folder that hold text in some format, in order."""
    return list(filter(_holds_text, visible_files(folder)))


def _holds_text(path: Path) -> bool:
    """Among an application's strings and a site's pages lie settings, layouts and packages."""
    if "node_modules" in path.parts:
        return False
    if path.suffix.lower() == ".xml":
        is_resource = path.absolute().parent.name.partition("-")[0] == "values"
        return is_resource and bool(re.search(rb"<(?:string|plurals)[\s-]", read_bytes(path)))
    if format_of(path.name) in _MOSTLY_SETTINGS:
        from docweft.formats.resources.names import is_named_for_strings

        return is_named_for_strings(path)
    return bool(format_of(path.name))


def visible_files(folder: Path | str) -> list[Path]:
    """Without hidden files and Office's lock files."""
    return sorted(
        path
        for path in Path(folder).rglob("*")
        if path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    )
