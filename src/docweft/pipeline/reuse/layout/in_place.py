"""Which files are updated in place, and how."""

from collections.abc import Callable, Sequence

from docweft.document import Segment
from docweft.formats import ParsedFile, segments_of
from docweft.formats.docx import DocxFile
from docweft.formats.epub import EpubFile
from docweft.formats.html import HtmlFile
from docweft.formats.tmx import TmxFile
from docweft.formats.xliff import XliffFile
from docweft.pipeline.reuse.layout.dialect import Pages, Units
from docweft.pipeline.reuse.layout.matching import Matching
from docweft.pipeline.reuse.layout.merging import ConflictError, TreeMerge
from docweft.pipeline.reuse.layout.outline import Outline
from docweft.pipeline.reuse.layout.word import Word
from docweft.pipeline.reuse.layout.word_merging import WordMerge
from docweft.pipeline.reuse.planning import Plan


def is_a_tree(file: ParsedFile | None) -> bool:
    return isinstance(file, DocxFile | EpubFile | HtmlFile | XliffFile | TmxFile)


def _outline(file: ParsedFile) -> Outline:
    return Outline(
        Word(file) if isinstance(file, DocxFile) else Units(file) if file.bilingual else Pages(file)
    )


def frames_of(file: ParsedFile) -> Sequence[tuple[str, ...]]:
    """For each segment with words, what a record keeps of the layout around it."""
    frames = _outline(file).frames()
    return [frames.get(one, ()) for one in segments_of(file) if one.text.plain]


def updated(
    plan: Plan,
    written: ParsedFile,
    earlier: ParsedFile,
    barred: set[Segment],
    language: str,
    read: Callable[[bytes], ParsedFile | None],
) -> bytes:
    """`earlier` with the changes that lead to `written`. `language` is the source's."""
    if sum(bool(one.text.plain) for one in segments_of(written)) != len(plan.segments):
        raise ConflictError("its new version does not have the source's paragraphs")
    matching = Matching(plan, _outline(written), _outline(earlier), language)
    merge = (WordMerge if isinstance(earlier, DocxFile) else TreeMerge)(plan, matching, barred)
    if not (result := read(data := merge.data())):
        raise ConflictError("its layout and the source's differ too much")
    merge.check(result, _outline(result))
    plan.remarks += merge.remarks
    return data
