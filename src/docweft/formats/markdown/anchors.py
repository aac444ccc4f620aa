"""Keeps links to headings working when the headings are translated."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

from docweft.document import Span
from docweft.formats.splicing import Change

Moved = Mapping[str, str]
"""A page's old anchors, and its old headings in lower case after a `#`, with the new ones."""
Finder = Callable[[str, str], str | None]
"""Gives the new anchor for a page, as a link names it, and an old anchor."""

_LINK = re.compile(
    r"""(?<![^\s"'(<=])(?P<page>[^\s"'()<>\[\]#=]*+)["']?(?:\s*[>%]\}\}?/?)?#(?P<anchor>[^\s"'()<>\[\]]+)"""
)
_WIKI_LINK = re.compile(r"!?\[\[(?P<page>[^#|\]]*)#(?P<anchor>[^#|\]\\]+)")
_NOT_IN_WIKI_LINKS = re.compile(r"[#|^\[\]\\]")


def github_anchors(headings: Iterable[str]) -> Iterator[str]:
    """Docusaurus, Hugo and Jekyll make the same."""
    seen: dict[str, int] = {}
    for heading in headings:
        kept = (c for c in heading.lower() if c in "-_ " or unicodedata.category(c)[0] in "LMN")
        slug = "".join(kept).replace(" ", "-")
        yield f"{slug}-{seen[slug]}" if slug in seen else slug
        seen[slug] = seen.get(slug, 0) + 1


def mkdocs_anchors(headings: Iterable[str]) -> Iterator[str]:
    """They are in ASCII, so that Russian headings only get numbers."""
    seen = {"": 1}
    for heading in headings:
        plain = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
        slug = re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip().lower())
        yield f"{slug}_{seen[slug]}" if slug in seen else slug
        seen[slug] = seen.get(slug, 0) + 1


def moved_anchors(old: Sequence[str], new: Sequence[str], *, is_mkdocs: bool) -> Moved:
    anchors = mkdocs_anchors if is_mkdocs else github_anchors
    by_text = zip(
        (f"#{each.lower()}" for each in old), (_NOT_IN_WIKI_LINKS.sub("", each) for each in new), strict=True
    )
    return dict([*reversed(list(by_text)), *zip(anchors(old), anchors(new), strict=True)])


def following(text: str, links: Iterable[Span], find: Finder) -> Iterator[Change]:
    """The changes to the addresses within these spans."""
    for link in links:
        wiki = _WIKI_LINK.match(text, *link)
        for found in [wiki] if wiki else _LINK.finditer(text, *link):
            old = f"#{found['anchor'].strip()}" if wiki else unquote(found["anchor"])
            new = "//" not in found["page"] and find(unquote(found["page"]), old.lower())
            if new and new.lower() != old.lower().removeprefix("#"):
                yield Change(Span(*found.span("anchor")), [new])


class Site:
    """Pages that are translated together."""

    def __init__(self, pages: Mapping[Path, Moved]) -> None:
        self._by_path = {os.path.normpath(path): moved for path, moved in pages.items()}
        self._by_name: dict[str, list[Moved]] = {}
        for path, moved in pages.items():
            self._by_name.setdefault(_page_name(path), []).append(moved)

    def anchor(self, origin: Path, page: str, old: str) -> str | None:
        """A link names a file, or only a URL, which is then taken for the page of the same name."""
        if moved := self._by_path.get(os.path.normpath(origin.parent / page)):
            return moved.get(old)
        found = {moved[old] for moved in self._by_name.get(_page_name(Path(page)), ()) if old in moved}
        return found.pop() if len(found) == 1 else None


def _page_name(path: Path) -> str:
    name = re.sub(r"\.(?:mdx?|markdown|html)$", "", path.name.lower())
    name = path.parent.name.lower() if name in ("index", "_index", "readme") else name
    return re.sub(r"^(?:\d+[-_])+", "", name)  # dates and ranks are left out of URLs


def built_by_mkdocs(pages: Path) -> bool | None:
    """Whether a folder's pages get the anchors of MkDocs; None if it has no configuration in or above it."""
    for folder in (pages, *pages.absolute().parents[:8]):
        for name in ("mkdocs.yml", "mkdocs.yaml"):
            if os.access(folder / name, os.R_OK) and (folder / name).is_file():
                settings = (folder / name).read_text("utf-8", "replace")
                return not re.search(r"toc:\s*\n(?:\s*\w+:.*\n)*?\s*slugify:", settings)
    return None
