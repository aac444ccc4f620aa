"""The faults that need no tagger, so that drafts can be checked before one is loaded."""

from collections.abc import Iterable

from docweft.discourse.omission.numbers import number_faults
from docweft.discourse.omission.untranslated import shortened, untranslated_faults
from docweft.discourse.phenomenon import Fault
from docweft.discourse.segment_pairs import blanked
from docweft.document import LanguagePair, Span
from docweft.language.placeholders import find_placeholders


def text_faults(source: str, target: str, languages: LanguagePair) -> list[Fault]:
    """What shows without tagging or alignment: an empty or copied translation, and numbers."""
    if fault := one_sided(source, target, 0):
        return [fault]
    source, target = without_code(source), without_code(target)
    return [*untranslated_faults(source, target, languages, 0), *number_faults(source, target, languages, 0)]


def one_sided(source: str, target: str, sentence: int) -> Fault | None:
    has_source, has_target = (any(map(str.isalnum, text)) for text in (source, target))
    is_sign = target.strip() and sum(map(str.isalnum, source)) == 1  # © for (C)
    if has_source and not has_target and not is_sign:
        message = f"“{shortened(source.strip())}” has no translation"
        return Fault(
            "omission", "error", message, sentence, Span(0, len(target)), Span(0, len(source)), rule="empty"
        )
    if has_target and not source:
        message = f"“{shortened(target.strip())}” has no counterpart in the source"
        return Fault("omission", "warning", message, sentence, Span(0, len(target)), rule="surplus")
    return None


def without_code(text: str, atoms: Iterable[Span] = ()) -> str:
    """The text with its code and placeholders blanked out, so that offsets still hold."""
    found = (each for each in find_placeholders(text) if not (each.kind == "escape" and each.name))
    return blanked(text, [*atoms, *(placeholder.span for placeholder in found)])
