"""YAML, with or without the locale as its one top key, as Rails has it."""

import re
from collections.abc import Iterator

import yaml

from docweft.document import Span, Syntax
from docweft.formats.content import Content
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.members import Member, Message, check_depth, comment_above
from docweft.formats.resources.values import Style, Value
from docweft.formats.splicing import Change
from docweft.formats.tags import locale_of

_LINE_ENDS = r"(?<![ \t])[ \t]*+[\r\n]\s*"
_PROPERTIES = re.compile(r"(?:[&!]\S*\s*)*")
_BLOCK_HEADER = re.compile(r"[^\r\n]*\s*")
_DASH = re.compile(r"-(?:\s|#[^\r\n]*+)*+\Z")
_NOT_PLAIN = re.compile(r"""\A(?:[\s,\[\]{}#&*!|>'"%@`:]|[-?](?:\s|\Z))|:(?:\s|\Z)|\s#|\s\Z|\A\Z""")
_LOCALE = re.compile(r"[a-z]{2}|[a-z]{2,3}(?:[-_](?:[A-Z][a-z]{3}|[A-Z]{2}|419)){1,2}")
_SETTINGS_OF_RAILS = ("order", "round_mode", "i18n")


class _Folded(Style):
    """One line end reads as a space, and more as a break."""

    special = re.compile(_LINE_ENDS)

    def meaning(self, written: str) -> str:
        return "\n" if len(re.findall(r"\r\n?|\n", written)) > 1 else " "

    def escape(self, words: str) -> str:
        return words


class _Literal(_Folded):
    def meaning(self, written: str) -> str:
        return "\n"


class _Plain(_Folded):
    def __init__(self, *, in_flow: bool) -> None:
        self._in_flow = in_flow

    def finished(self, written: str) -> str:
        is_plain = not _NOT_PLAIN.search(written) and not (
            self._in_flow and re.search(r"[,\[\]{}?]", written)
        )
        return written if is_plain and _is_string(written) else f'"{Style().escape(written)}"'


class _SingleQuoted(_Folded):
    special = re.compile(rf"''|{_LINE_ENDS}")

    def meaning(self, written: str) -> str:
        return "'" if written == "''" else super().meaning(written)

    def escape(self, words: str) -> str:
        return words.replace("'", "''")


class _DoubleQuoted(Style):
    special = re.compile(rf"\\(?:[\r\n]\s*|x\w\w|u\w{{4}}|U\w{{8}}|.)|{_LINE_ENDS}")

    def meaning(self, written: str) -> str:
        return str(yaml.load(f'"|{written}|"', yaml.CBaseLoader))[1:-1]


_STYLES = {'"': _DoubleQuoted(), "'": _SingleQuoted(), "|": _Literal(), ">": _Folded()}
_PLAIN = {in_flow: _Plain(in_flow=in_flow) for in_flow in (False, True)}


def _is_string(plain: str) -> bool:
    """Not so `no`, `12`, `null` or Ruby's `:symbol`."""
    return plain[:1] != ":" and yaml.resolver.Resolver().resolve(
        yaml.ScalarNode, plain, (True, False)
    ).endswith(":str")


def yaml_members(content: Content, span: Span) -> Member:
    """Aliases are never expanded."""
    tree = _Tree(content, span)
    try:
        for event in yaml.parse(span.of(content.text), yaml.CBaseLoader):
            tree.add(event)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise content.error(
            span.start + (mark.index if mark else 0), f"malformed YAML ({error.problem})"
        ) from error
    except yaml.reader.ReaderError as error:
        at = len(span.of(content.text).encode()[: error.position].decode(errors="ignore"))
        raise content.error(span.start + at, f"malformed YAML ({error.reason})") from error
    return tree.top.members[0] if tree.top.members else Member("", Span(span.end, span.end))


class _Tree:
    def __init__(self, content: Content, span: Span) -> None:
        self._content, self._offset = content, span.start
        self.top = Member("", span, is_list=True)
        self._groups = [(self.top, False)]
        self._named: Member | None = None
        self._position = span.start

    def add(self, event: yaml.Event) -> None:
        text, (group, in_flow) = self._content.text, self._groups[-1]
        place = Span(event.start_mark.index, event.end_mark.index).shifted(self._offset)  # type: ignore[union-attr]
        if isinstance(event, yaml.CollectionEndEvent):
            end = place.end if in_flow and place.start < place.end else group.members[-1].span.end
            group.span, self._position = Span(group.span.start, end), end
            self._groups.pop()
        elif isinstance(event, yaml.NodeEvent) and not group.is_list and not self._named:
            if isinstance(event, yaml.CollectionStartEvent):
                raise self._content.error(place.start, "expected a key, found a list or a mapping")
            comment = comment_above(self._content, place.start, "#")
            self._named = Member(
                getattr(event, "value", ""), place, place, has_commas=in_flow, comment=comment
            )
        elif isinstance(event, yaml.NodeEvent):
            if group is self.top and group.members:
                if isinstance(event, yaml.ScalarEvent) and not event.value:
                    return
                raise self._content.error(place.start, "a second YAML document starts here; split the file")
            has_dash = group.is_list and not in_flow and group is not self.top
            dash = _DASH.search(text, self._position, place.start) if has_dash else None
            start = dash.start() if dash else place.start
            member = self._named or Member(str(len(group.members)), Span(start, start), has_commas=in_flow)
            self._named = None
            group.members.append(member)
            self._fill(member, event, place, in_flow=in_flow)

    def _fill(self, member: Member, event: yaml.NodeEvent, place: Span, *, in_flow: bool) -> None:
        text = self._content.text
        if isinstance(event, yaml.CollectionStartEvent):
            check_depth(self._content, len(self._groups), place.start)
            member.is_list, self._position = isinstance(event, yaml.SequenceStartEvent), place.start
            self._groups.append((member, bool(event.flow_style)))
            return
        end = max(place.start + len(place.of(text).rstrip(" \t\r\n")), member.span.end)
        member.span, self._position = Span(member.span.start, end), end
        if not isinstance(event, yaml.ScalarEvent) or event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            return
        if event.anchor:
            member.label = None  # it cannot be copied or dropped as a plural form
        whole = Span(_PROPERTIES.match(text, place.start, end).end(), end)  # type: ignore[union-attr]
        if event.style in ("|", ">"):
            inner = Span(_BLOCK_HEADER.match(text, *whole).end(), end)  # type: ignore[union-attr]
            member.value = Value(whole, inner, _STYLES[event.style])
        elif event.style:
            member.value = Value.quoted(whole, _STYLES[event.style])
        elif _is_string(event.value):
            member.value = Value(whole, whole, _PLAIN[in_flow])


class YamlFile(ResourceFile):
    line_comment = re.compile(r"[ \t]+#[^\r\n]*")

    def read_members(self) -> Member:
        root = yaml_members(self.content, Span(0, len(self.content.text)))
        if root.value:
            raise self.content.error(root.span.start, "expected keys and their strings, found one value")
        locales = [
            member
            for member in root.members
            if not member.value
            and not member.is_list
            and _LOCALE.fullmatch(member.name)
            and locale_of(member.name)
        ]
        self._is_rails = bool(locales) and len(locales) == len(root.members)
        if not self._is_rails:
            return root
        if len(locales) > 1:
            names = ", ".join(member.name for member in locales[:5])
            raise self.content.error(locales[1].span.start, f"it holds several languages ({names}); split it")
        self.language = locale_of(locales[0].name)
        _keep_settings(locales[0])
        return locales[0]

    def syntaxes(self, message: Message) -> tuple[Syntax, ...]:
        return ("rails",) if self._is_rails else ()

    def declaring(self, language: str) -> Iterator[Change]:
        if self._is_rails and self.root.label:
            yield Change(self.root.label, [_PLAIN[False].finished(language)])

    def indent(self, member: Member) -> str | None:
        """The first key of a list's item shares its line with the dash."""
        if member.has_commas:
            return None
        start = member.span.start
        return " " * len(
            self.content.text[max(start - 1000, 0) : start].rpartition(self.content.newline[-1])[2]
        )


def _keep_settings(root: Member) -> None:
    """Rails reads words such as `year` in `date.order` as code."""
    waiting = [member for member in root.members if member.name in ("date", "number", "i18n")]
    while waiting:
        member = waiting.pop()
        member.is_kept = member.name in _SETTINGS_OF_RAILS
        waiting += member.members
