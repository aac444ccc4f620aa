"""MMAX2 projects, which Docent reads. They are turned into a NIST test set, and translated as one."""

from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from docweft.errors import InputError
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content, read_bytes
from docweft.formats.tree import Element, add_characters
from docweft.formats.xml import parse_xml

COMMON_PATHS = "common_paths.xml"


def is_mmax(path: Path) -> bool:
    return path.suffix.lower() == ".mmax" or path.name == COMMON_PATHS


def as_nist(path: Path) -> bytes:
    """One `.mmax` file or, given their folder or its `common_paths.xml`, all of them in order of name."""
    folder = path if path.is_dir() else path.parent
    projects = [path] if path.suffix.lower() == ".mmax" else sorted(folder.glob("*.mmax"))
    if not projects:
        raise InputError(f"{folder} holds no .mmax file")
    paths = _File(folder / COMMON_PATHS)
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<mteval>", '<srcset setid="mmax">']
    for project in projects:
        sentences = enumerate(_sentences(project, paths), 1)
        segments = [f'<seg id="{number}">{escape(sentence)}</seg>' for number, sentence in sentences]
        lines += [f"<doc docid={quoteattr(project.stem)}>", *segments, "</doc>"]
    return "\n".join([*lines, "</srcset>", "</mteval>", ""]).encode()


class _File:
    def __init__(self, path: Path) -> None:
        self.path, self._content = path, Content(read_bytes(path), str(path))
        self.root = parse_xml(self._content)

    def text(self, element: Element) -> str:
        builder = PassageBuilder(self._content)
        for child in element.children:
            if not isinstance(child, Element):
                add_characters(builder, child)
        return builder.segment(at=element.opening.end).text.plain

    def setting(self, tag: str, name: str = "") -> str:
        for element in self.root.find(tag):
            if element.get("name") == name:
                return self.text(element)
        raise InputError(f"{self.path} lacks <{tag}{f' name={quoteattr(name)}' if name else ''}>")


def _sentences(project: Path, paths: _File) -> Iterator[str]:
    words = _File(project.parent / paths.setting("basedata_path") / _File(project).setting("words"))
    level = paths.setting("level", "sentence").replace("$", project.stem)
    markables = _File(project.parent / paths.setting("markable_path") / level)
    elements = list(words.root.find("word"))
    places = {element.get("id"): place for place, element in enumerate(elements)}
    spans = []
    for markable in markables.root.find("markable"):
        ends = markable.get("span").split("..")
        if len(ends) > 2 or not all(end in places for end in ends):
            raise InputError(
                f"{markables.path}: '{markable.get('span')}' is not one stretch of {words.path.name}"
            )
        spans.append(range(places[ends[0]], places[ends[-1]] + 1))
    spans.sort(key=lambda span: span.start)
    if [place for span in spans for place in span] != list(range(len(elements))):
        raise InputError(f"{markables.path}: the sentences must cover every word exactly once")
    for span in spans:
        yield " ".join(words.text(elements[place]) for place in span)
