"""Tells the segments of a job what their files cannot: the user's patterns, and the target's plurals."""

import logging
from collections.abc import Iterable, Sequence
from functools import cache

import regex

from docweft.document import LanguagePair, PluralForm, Segment
from docweft.errors import InputError
from docweft.formats.resources.plurals import rule_of
from docweft.pipeline.segments.accepting import breakage

logger = logging.getLogger(__name__)


def protect(segments: Iterable[Segment], patterns: str | Sequence[str]) -> None:
    patterns = (patterns,) if isinstance(patterns, str) else tuple(patterns)
    for pattern in patterns:
        try:
            regex.compile(pattern)
        except regex.error as error:
            raise InputError(
                f"the pattern to protect {pattern!r} is no regular expression: {error}"
            ) from error
    for segment in segments if patterns else ():
        segment.protected = patterns


def instruct(
    name: str, segments: Sequence[Segment], languages: LanguagePair, patterns: Sequence[str]
) -> None:
    """Before a file is translated. A fuzzy translation that does not fit its source's syntax is stale."""
    protect(segments, patterns)
    for segment in segments:
        if "plural" in segment.text.plain:
            segment.branches = _branches(languages.target_locale)
        if segment.doubt == "fuzzy" and segment.translation:
            is_refused = any(defect.breaks_build for defect in segment.defects)
            if is_refused or breakage(segment, segment.translation, languages):
                segment.doubt = "stale"
    if lines := [each.line for each in segments if each.doubt == "fuzzy" and each.translation]:
        logger.warning(
            "%s: %d fuzzy translation(s) are kept, the first at line %s; empty one to have it translated",
            *(name, len(lines), lines[0]),
        )


@cache
def _branches(locale: str) -> dict[str, PluralForm] | None:
    """With counts above twelve where a category has them, as an engine may write smaller ones as words."""
    if not (rule := rule_of(locale)):
        return None
    large = {rule.category_of(count): count for count in range(120, 12, -1)}
    return {
        category: form if form.example == 1 else form._replace(example=large.get(category, form.example))
        for category, form in rule.forms.items()
        if category in rule.required
    }
