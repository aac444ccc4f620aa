"""The statuses that Trados, memoQ and Phrase keep in attributes of their own. They ignore XLIFF's `state`."""

from collections.abc import Iterator

from docweft.formats.content import Content
from docweft.formats.splicing import Change
from docweft.formats.tree import Element, setting_attributes

PHRASE = "http://www.memsource.com/mxlf/2.0"
_MACHINE_UNIT = {
    "MQXliff": {"status": "MachineTranslated"},
    PHRASE: {"confirmed": "0", "trans-origin": "mt"},
}
"""By namespace: the attributes of a `<trans-unit>`."""
_MACHINE_SEGMENT = {"conf": "Draft", "origin": "mt", "origin-system": "docweft"}
"""Those of Trados's `<sdl:seg>`."""


class Tools:
    """Those whose namespaces a file declares."""

    def __init__(self, content: Content, root: Element) -> None:
        self._content = content
        self._prefixes = {
            namespace: f"{name.removeprefix('xmlns:')}:"
            for element in (root, *root.elements("file"))
            for name, namespace in element.attributes.items()
            if name.startswith("xmlns:")
        }

    def definition(self, unit: Element, mid: str) -> Element | None:
        """Trados's record of one segment. The halves of a split one are `1 a` there, and `1_x0020_a` here."""
        holder = unit.first("seg-defs")
        records = holder.elements("seg") if holder else ()
        return next((each for each in records if each.get("id") == mid.replace("_x0020_", " ")), None)

    def is_unstarted(self, unit: Element, definition: Element | None) -> bool:
        is_new_in_trados = definition is not None and not definition.get("conf")
        return is_new_in_trados or unit.get(f"{self._prefixes.get('MQXliff')}status") == "NotStarted"

    def marking(self, unit: Element, mids: list[str]) -> Iterator[Change]:
        """The changes that show these segments of a unit as machine translation."""
        for namespace, values in _MACHINE_UNIT.items():
            if prefix := self._prefixes.get(namespace):
                yield from setting_attributes(
                    self._content, unit, {prefix + name: values[name] for name in values}
                )
        for definition in filter(None, (self.definition(unit, mid) for mid in mids)):
            yield from setting_attributes(self._content, definition, _MACHINE_SEGMENT)
