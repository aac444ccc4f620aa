"""The pipeline with the user's translation as the draft, up to finding its faults."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import get_args

from docweft.discourse import registry
from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Fault, Kind, Phenomenon
from docweft.discourse.rules import check_rules, ruled
from docweft.errors import InputError
from docweft.language.given_annotation import GivenFiles
from docweft.pipeline.pairing.files import PairedFiles
from docweft.pipeline.review.bitexts import Part, read_faults, read_parts
from docweft.pipeline.review.findings import Checked, Recorder

KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Review:
    """A translation, and what to hold it to."""

    files: PairedFiles
    brief: Brief
    kinds: Collection[str] = KINDS
    dismissed: Container[str] = ()
    given: GivenFiles = field(default_factory=GivenFiles)
    rules: Mapping[str, str] = field(default_factory=dict)
    """The user's severity, or `off`, for some rules or kinds."""

    def __post_init__(self) -> None:
        check_rules(self.rules)
        if unknown := sorted(set(self.kinds) - set(KINDS)):
            raise InputError(f"unknown kind of finding {unknown[0]!r}; choose from {', '.join(KINDS)}")

    def phenomena(self) -> list[Phenomenon]:
        return [
            each
            for each in registry.phenomena(self.brief)
            if each.name in self.kinds or each.name not in KINDS
        ]

    def wanted(self, faults: Iterable[Fault]) -> list[Fault]:
        """Those that the user asked for, at the user's severities."""
        return list(ruled((fault for fault in faults if fault.kind in self.kinds), self.rules))

    def parts(self) -> Iterator[Part]:
        return read_parts(self.files, self.given, self.phenomena)

    def empty_result(self) -> Checked:
        unchecked = [phenomenon.unchecked() for phenomenon in self.phenomena()]
        return Checked(self.brief.languages, unchecked=[*self.files.left_out, *filter(None, unchecked)])

    def check(self) -> Checked:
        result = self.empty_result()
        for sentences, faults in read_faults(self.files, self.given, self.phenomena):
            Recorder(result, sentences).record(self.wanted(faults), self.dismissed)
        return result
