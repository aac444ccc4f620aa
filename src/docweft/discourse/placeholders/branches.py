"""Whether an ICU plural has the branches that the language needs, and a select those of its source."""

from collections.abc import Iterator

from docweft.discourse.phenomenon import Fault, Severity
from docweft.discourse.segment_pairs import SegmentPair
from docweft.document import Span
from docweft.formats.resources.plurals import Rule, rule_of
from docweft.language.placeholders.choices import Choice, choices_in


def branch_faults(both: SegmentPair, locale: str) -> Iterator[Fault]:
    if "icu" not in both.syntaxes:
        return
    given = choices_in(both.parsed(both.source.text))
    for choice in choices_in(both.parsed(both.target.text)):
        own = [each for each in given if (each.name, each.type) == (choice.name, choice.type)]
        if choice.type == "select":
            found = _select_faults(choice, own)
        elif rule := rule_of(locale, ordinal=choice.type == "selectordinal"):
            found = _plural_faults(choice, own, rule)
        else:
            continue
        for severity, message, span in found:
            yield Fault("placeholder", severity, message, 0, span, rule="plural-branches")


def _select_faults(choice: Choice, given: list[Choice]) -> Iterator[tuple[Severity, str, Span]]:
    """A branch may be left to `other`, but one with a translated name is never taken."""
    known = {name for each in given for name in each.branches}
    for name, branch in choice.branches.items():
        if given and name not in known:
            severity: Severity = "error" if known - choice.branches.keys() else "note"
            yield severity, f"the source has no branch “{name}”; such names are not translated", branch.head


def _plural_faults(choice: Choice, given: list[Choice], rule: Rule) -> Iterator[tuple[Severity, str, Span]]:
    shows_count = any(each.branches["other"].has_count for each in given)
    for category, form in rule.forms.items():
        branch = choice.branches.get(category)
        if branch and form.needs_count and shows_count and not branch.has_count:
            yield (
                "warning",
                f"the branch “{category}” serves many counts, but does not show the count",
                branch.head,
            )
        is_covered = not form.needs_count and f"={form.example}" in choice.branches
        if not branch and category in rule.required and not is_covered:
            head = choice.branches["other"].head
            yield "warning", f"the language needs a branch “{category}”, as for {form.example}", head
