"""What the syntax of a software message means for its translation.

    You have {n, plural, one {# file} other {# files}}.\\nRetry?
             ^^^^^^^^^^^^^^^^^      ^^^^^^^^^       ^^ ^^

The marked syntax must stay in its order, so it is kept out of the sentences rather than masked within one.
"""

from collections.abc import Mapping, Sequence

import regex

from docweft.document import Edit, PluralForm, Segment, Span, Text, apply_edits
from docweft.formats.accelerators import accelerator_in
from docweft.language.placeholders import Placeholder, parse, syntaxes_of
from docweft.language.placeholders.choices import choices_in
from docweft.language.placeholders.ordering import is_count

_LINE_BREAKS = regex.compile(r"(?:\\[nrt])+(?![\p{Ll}\\])|(?<=[.!?:])(?:\\[nrt])+")
# Engines take the two variables of "Could not open %s: %s" for one name, or for all that there is to say.
_REASON = regex.compile(r"""(?<=(?:%[\w$()]{1,30}|\})['"”]?: )(?:%(?:\d\$|\(\w+\))?s|\{\w*\})$""")
_MOST_ADDED_BRANCHES = 40


def syntaxes_for(segment: Segment) -> tuple[str, ...]:
    return syntaxes_of((segment.plural and segment.plural.general) or segment.text.plain, segment.syntaxes)


def to_translate(segment: Segment) -> Text:
    """Its text without an accelerator, and with a wording for each of the target's plural categories."""
    text, syntaxes = segment.text, syntaxes_for(segment)
    if segment.plural and segment.plural.needs_count and segment.plural.general and not text.codes:
        general = segment.plural.general.strip()
        if _names(parse(general, syntaxes)) - _names(parse(text.plain, syntaxes)):
            text = Text(general)
    if accelerator := accelerator_in(text.plain, segment.accelerator):
        text = text.edited([Edit(accelerator, "")])
    if segment.branches and "icu" in syntaxes and not text.codes:
        return Text(_with_branches(text.plain, segment.branches))
    return text


def _names(placeholders: Sequence[Placeholder]) -> set[str]:
    return {each.name for each in placeholders if each.kind == "variable"}


def _with_branches(text: str, forms: Mapping[str, PluralForm]) -> str:
    for _ in range(_MOST_ADDED_BRANCHES):
        if not (edit := _lacking_branch(text, forms)):
            break
        text = apply_edits(text, [edit])
    return text


def _lacking_branch(text: str, forms: Mapping[str, PluralForm]) -> Edit | None:
    for choice in choices_in(parse(text, ("icu",))):
        other = choice.branches["other"]
        words = text[other.head.end : other.end]
        for category, form in forms.items() if choice.type == "plural" else ():
            branch = choice.branches.get(category)
            if not branch and (form.needs_count or f"={form.example}" not in choice.branches):
                at = text.rindex("other", *other.head)
                return Edit(Span(at, at), f"{category} {{{words}}} ")
            if branch and form.needs_count and other.has_count and not branch.has_count:
                return Edit(Span(branch.head.end, branch.end), words)
    return None


def dividers(text: str, placeholders: Sequence[Placeholder]) -> list[Span]:
    """The syntax around branches, escaped line breaks that no sentence runs over, and an error's reason."""
    breaks = [Span(*match.span()) for match in _LINE_BREAKS.finditer(text)] if "\\" in text else []
    reason = [Span(*match.span())] if ": " in text and (match := _REASON.search(text)) else []
    # An escape inside a path divides nothing.
    others = [each.span for each in placeholders if each.kind != "variable"]
    spans = [span for span in breaks + reason if not any(map(span.overlaps, others))]
    return spans + [each.span for each in placeholders if each.kind == "choice"]


def example_counts(text: str, placeholders: Sequence[Placeholder], segment: Segment) -> dict[Span, str]:
    """The figure that stands for each plural's count, so that the engine inflects the words for its form."""
    rest = apply_edits(text, [Edit(each.span, " ") for each in placeholders])
    figures, counts = set(regex.findall(r"\d+", rest)), {}
    variables = [each for each in placeholders if each.kind == "variable"]
    if segment.plural:
        likely = [each for each in variables if is_count(each.span.of(text))] or variables[
            : len(variables) == 1
        ]
        before_a_word = [each for each in likely if regex.match(r" \p{Ll}", text, pos=each.span.end)]
        counts = {each.span: segment.plural.example for each in (before_a_word or likely)[:1]}
    opened: list[Placeholder] = []
    for each in placeholders if segment.branches else ():
        if each.kind == "choice":
            opened = [*(opened if each.role == "open" else opened[:-1]), each][
                : -1 if each.role == "close" else None
            ]
        elif plural := next((one for one in reversed(opened) if one.type == "plural"), None):
            form = (segment.branches or {}).get(plural.branch)
            if form and (each.kind == "count" or (each.kind == "variable" and each.name == plural.name)):
                counts[each.span] = form.example
    return {span: str(count) for span, count in counts.items() if str(count) not in figures}
