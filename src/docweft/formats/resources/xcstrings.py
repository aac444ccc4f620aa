"""Xcode's string catalogues, which hold all languages in one file."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, Self, cast

from docweft.document import Segment, Span, Syntax, Text
from docweft.errors import InputError
from docweft.formats.content import Content
from docweft.formats.protocol import Request
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.json import json_members, named, string_of
from docweft.formats.resources.members import Member, Message, Path
from docweft.formats.resources.paired import PairedResources, Place
from docweft.formats.revising import Revised, State
from docweft.formats.splicing import Change
from docweft.formats.tags import closest, closest_source, locale_of

_MACHINE_STATE = "needs_review"
_LANGUAGE = 3
"""A path is `strings`, the key, `localizations`, the language, and on."""


class _Localisation(ResourceFile):
    """One language of a catalogue. A `stringUnit` is one member, so its state goes with its text."""

    def __init__(self, content: Content, root: Member, name: str) -> None:
        self._root, self._name = root, name
        self.unreviewed: set[Member] = set()
        self.states: dict[Member, Span] = {}
        """Where each unit's `"state" : "…"` is."""
        self.confirmed: set[object] = set()
        """The members whose translations are written as a person's."""
        super().__init__(content, Request())

    def read_members(self) -> Member:
        for entry in (named(self._root, "strings") or Member("", Span(0, 0))).members:
            comment = string_of(named(entry, "comment"), self.content)
            for member in entry.members:
                member.is_kept = member.name != "localizations"
                for language in member.members:
                    language.is_kept = language.name != self._name
                    self._fold(language, comment)
        for member in self._root.members:
            member.is_kept = member.name != "strings"
        return self._root

    def _fold(self, group: Member, comment: str | None) -> None:
        group.is_plural = group.name == "plural"
        for member in group.members:
            unit = member if member.name == "stringUnit" else None
            if group.is_plural and len(member.members) == 1:
                unit = named(member, "stringUnit")
            if unit and (value := named(unit, "value")):
                state = string_of(named(unit, "state"), self.content)
                member.is_kept = state == "new"
                if stated := named(unit, "state"):
                    self.states[member] = stated.span
                self.unreviewed.update([member] * (state == _MACHINE_STATE))
                member.value, member.members, member.comment = value.value, [], comment
            elif member.members:
                self._fold(member, comment)
            else:
                member.is_kept = True

    def written(self, member: Member, name: str, text: Text | None) -> str:
        unit = super().written(member, name, text)
        return unit.replace(_MACHINE_STATE, "translated", 1) if member in self.confirmed else unit

    def syntaxes(self, message: Message) -> tuple[Syntax, ...]:
        return ("objc",)

    def key(self, path: Path) -> str:
        names = (name for name in path[_LANGUAGE + 1 :] if name not in ("stringUnit", "variations"))
        return ".".join([path[1], *names])


class CatalogueFile(PairedResources):
    """Its source is a made-up catalogue with the source's text under the target's name, ready to copy."""

    def __init__(self, content: Content, request: Request) -> None:
        root = json_members(content, Span(0, len(content.text)))
        try:
            catalogue = json.loads(content.text, parse_int=lambda digits: int(digits[:20]))
            source, target = _languages(catalogue, content.name, request)
            entries = {
                key: _model_entry(key, entry, source, target) for key, entry in catalogue["strings"].items()
            }
        except (AttributeError, KeyError, TypeError) as error:
            raise content.error(0, "expected a string catalogue, with sourceLanguage and strings") from error
        written = json.dumps(
            {"strings": {key: entry for key, entry in entries.items() if entry}},
            indent=2,
            separators=(",", " : "),
        )
        model = Content(written.encode(), content.name)
        self._request = request
        original = _Localisation(model, json_members(model, Span(0, len(written))), target)
        original.language = locale_of(source)
        self._original, translation = original, _Localisation(content, root, target)
        super().__init__(original, translation, locale_of(target))
        for segment in self.segments:
            member = translation.members.get(cast(Place, segment.locator).path)
            segment.by_machine = member in translation.unreviewed
        self.translation_language = locale_of(target)
        self.segments[:] = [segment for segment in self.segments if segment.text.plain]

    @classmethod
    def parse(cls, data: bytes, name: str, request: Request) -> Self:
        return cls(Content(data, name), request)

    def reopened(self, data: bytes) -> Self:
        return self.parse(data, self.content.name, self._request)

    def is_needed(self, path: Path) -> bool:
        """Settings such as `argNum`, and a text that is only the name of its substitution."""
        return len(path) > _LANGUAGE + 1 and path[-2] != "plural"

    def state_of(self, segment: Segment) -> State:
        return "draft" if segment.by_machine else "translated"

    def revised(self, revisions: Mapping[Segment, Revised], language: str) -> bytes:
        file = self.reopened(super().revised(revisions, language))
        own, changes = cast(_Localisation, file._target), []
        for segment, revision in revisions.items():
            member = own.members.get(cast(Place, segment.locator).path)
            if revision.state and member and (span := own.states.get(member)):
                state = _MACHINE_STATE if revision.state == "draft" else "translated"
                written = re.sub(r'(:\s*")\w*', rf"\g<1>{state}", span.of(file.content.text))
                changes.append(Change(span, [written]))
        return file.saved_with(changes)

    def translated(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        if self.translation_language and closest(language, [self.translation_language]):
            places = (cast(Place, one.locator) for one in translations if one.review != "needed")
            self._original.confirmed = {place.source for place in places}
            return super().translated(translations, language)
        file = type(self)(self.content, self._request._replace(target=language))
        by_source = {segment.text.plain: text for segment, text in translations.items()}
        wanted = {each: by_source[each.text.plain] for each in file.segments if each.text.plain in by_source}
        return file.translated(wanted, language) if file.translation_language else self.edited({})


def _languages(catalogue: dict[str, Any], name: str, request: Request) -> tuple[str, str]:
    """As the catalogue spells them."""
    source = catalogue["sourceLanguage"]
    used = (each for entry in catalogue["strings"].values() for each in entry.get("localizations", {}))
    present = {locale: each for each in dict.fromkeys([source, *used]) if (locale := locale_of(each))}
    if request.source:
        if not (found := closest_source(request.source, present)):
            raise InputError(f"{name} has no text in {request.source}, only in {', '.join(present)}")
        source = present[found[0]]
    others = [locale for locale, each in present.items() if each != source]
    found = closest(request.target, others) if request.target else others
    if request.target and "-" in request.target and request.target not in found:
        # Xcode keeps pt-BR beside pt, but zh-TW is its zh-Hant.
        found = [each for each in found if "-" in each]
    if len(found) > 1:
        raise InputError(f"{name} has translations into {', '.join(sorted(found))}; choose one with --to")
    return source, present[found[0]] if found else request.target or "und"


def _model_entry(key: str, entry: dict[str, Any], source: str, target: str) -> dict[str, Any] | None:
    if entry.get("shouldTranslate") is False or entry.get("extractionState") == "stale":
        return None
    languages = entry.get("localizations", {})
    own, existing = languages.get(source) or {"stringUnit": {"value": key}}, languages.get(target)
    general = None
    if existing and existing.keys() != own.keys():  # only one of the two varies by number or device
        if "substitutions" in {*existing, *own}:
            return None
        own, general = existing, [key, *_texts(own)][-1]
    model = _for_review(own, general)
    return {"comment": entry.get("comment"), "localizations": {target: model}} if model else None


def _texts(node: dict[str, Any]) -> Iterator[str]:
    for name, each in node.items():
        if name == "stringUnit":
            yield each["value"]
        elif isinstance(each, dict):
            yield from _texts(each)


def _for_review(node: Any, text: str | None) -> Any:
    """A copy whose units are marked for review, and all say `text` if that is given."""
    if not isinstance(node, dict):
        return node
    return {
        name: {"state": _MACHINE_STATE, "value": text or each["value"]}
        if name == "stringUnit"
        else _for_review(each, text)
        for name, each in node.items()
    }
