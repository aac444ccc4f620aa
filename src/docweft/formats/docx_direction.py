"""The direction of Word's paragraphs and runs, which Word never takes from their letters."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import bidirectional

from docweft.formats.content import Content
from docweft.formats.splicing import Change, Part, insertion
from docweft.formats.tree import Element, setting_attributes

# The schema fixes the order of properties.
PARAGRAPH_PROPERTIES = re.findall(
    r"\w+",
    """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
    suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi
    adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection
    textAlignment textboxTightWrap outlineLvl divId cnfStyle rPr sectPr""",
)
_BEFORE_BIDI = PARAGRAPH_PROPERTIES[: PARAGRAPH_PROPERTIES.index("bidi")]
_AFTER_RTL = ("cs", "em", "lang", "eastAsianLayout", "specVanish", "oMath", "rPrChange")
_FOR_EACH_SCRIPT = ("b", "i", "sz")
"""Right-to-left runs ignore these, and obey `bCs`, `iCs` and `szCs`."""
_LEFT_TO_RIGHT = re.compile(r"([A-Za-zÀ-ÖØ-öø-ԯ](?:[^\u0590-\u08ff\ufb1d-\ufeff]*[A-Za-z0-9À-ÖØ-öø-ԯ])?)")


def is_mostly_right_to_left(texts: Iterable[str]) -> bool:
    kinds = [bidirectional(letter) for text in texts for letter in text[:40]]
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")


def directing(content: Content, paragraph: Element, *, is_rtl: bool) -> Iterator[Change]:
    """`left` and `right` in a paragraph's alignment and indents turn with it, so they stay."""
    w, properties = paragraph.prefix, paragraph.first("pPr")
    bidi = f"<{w}bidi/>" if is_rtl else f'<{w}bidi {w}val="0"/>'
    if not properties:
        yield insertion(paragraph.opening.end, f"<{w}pPr>{bidi}</{w}pPr>")
    elif old := properties.first("bidi"):
        yield from setting_attributes(content, old, {f"{w}val": str(int(is_rtl))})
    elif not properties.elements():
        yield Change(properties.span, [f"<{w}pPr>{bidi}</{w}pPr>"])
    else:
        before = properties.elements(*_BEFORE_BIDI)
        yield insertion(before[-1].span.end if before else properties.opening.end, bidi)


def by_direction(words: str, *, is_rtl: bool) -> list[tuple[str, bool]]:
    """Names in Latin letters need runs of their own, which are not right-to-left."""
    stretches = _LEFT_TO_RIGHT.split(words) if is_rtl else ["", words]
    return [(stretch, index % 2 == 0) for index, stretch in enumerate(stretches) if stretch]


def directed(properties: Element | None, w: str, text: str, *, is_rtl: bool) -> list[Part]:
    """A run's properties, for words of this direction."""
    own = [each for each in (properties.elements() if properties else ()) if each.name != "rtl"]
    parts: list[Part] = []
    mark = f"<{w}rtl/>" * is_rtl
    for each in own:
        if each.name in _AFTER_RTL or each.prefix != w:
            parts.append(mark)
            mark = ""
        parts.append(each.span)
        if is_rtl and each.name in _FOR_EACH_SCRIPT and not any(one.name == f"{each.name}Cs" for one in own):
            parts.append(each.span.of(text).replace(each.tag, f"{each.tag}Cs"))
    return [f"<{w}rPr>", *parts, mark, f"</{w}rPr>"] if parts or mark else []
