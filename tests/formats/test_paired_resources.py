"""A resource file with its translation."""

# ruff: noqa: E501

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from docweft.document import Text
from docweft.formats.resources.paired import PairedResources
from tests.formats.samples import read, replaced, segments


def paired(format, source, target, language="fr"):
    return PairedResources(read(format, source), read(format, target, side="translation"), language)


def rows(file):
    return [
        (each.key, each.text.plain, each.translation and each.translation.plain) for each in segments(file)
    ]


def completed(file, language="fr"):
    waiting = [each for each in segments(file) if each.awaits_translation]
    return file.translated(
        {each: Text(each.text.plain.upper(), each.text.codes) for each in waiting}, language
    ).decode()


def test_keys_pair_in_any_order():
    source = '{"a": "Open", "b": {"c": "Close", "d": "Save"}, "e": "Print", "url": "https://a.b"}'
    target = '{"old": "Vieux",\n"e": "",\n"b": {"c": "Fermer"},\n"a": "Ouvrir", "url": "Aucune"}'
    file = paired("json", source, target)
    assert rows(file) == [
        ("a", "Open", "Ouvrir"), ("b.c", "Close", "Fermer"), ("b.d", "Save", None), ("e", "Print", None),
        ("old", "", "Vieux"),
    ]  # fmt: skip
    assert [each.line for each in segments(file)] == [4, 3, 3, 2, 1]
    assert replaced(file, "Fermer", "Clore").decode() == target.replace("Fermer", "Clore")


@pytest.mark.parametrize(
    ("language", "target", "expected"),
    [
        ("fr", "n: {one: Un, other: Des}", [("n.one", "A file", "Un"), ("n.other", "Files", "Des")]),
        ("ja", "n: 数", [("n", "Files", "数")]),
        ("ja", "n: {other: 数}", [("n.other", "Files", "数")]),
        ("cs", "n: {one: Jeden, other: Pět}", [("n.one", "A file", "Jeden"), ("n.few", "Files", None), ("n.other", "Files", "Pět")]),
        ("de", "n: {zero: Keine, one: Eine, other: Viele}", [("n.zero", "Files", "Keine"), ("n.one", "A file", "Eine"), ("n.other", "Files", "Viele")]),
    ],
)  # fmt: skip
def test_plural_forms_pair_by_the_targets_rule(language, target, expected):
    assert rows(paired("yaml", "n: {one: A file, other: Files}", target, language)) == expected


def test_a_translation_may_have_plurals_where_its_source_has_none():
    file = paired("json", '{"n": "Files"}', '{"n_one": "Un", "n_other": "Des"}')
    assert rows(file) == [("n_one", "Files", "Un"), ("n_other", "Files", "Des")]
    assert file.translated({segments(file)[0]: Text("Une")}, "fr") == b'{"n_one": "Une", "n_other": "Des"}'


@pytest.mark.parametrize(
    ("format", "source", "target", "expected"),
    [
        ("json", '{\n  "a": "One",\n  "b": {\n    "c": "Two"\n  },\n  "d": "Three"\n}', '{\r\n\t"a": "Un",\r\n\t"d": ""\r\n}',
         '{\r\n\t"a": "Un",\r\n\t"b": {\r\n\t  "c": "TWO"\r\n\t},\r\n\t"d": "THREE"\r\n}'),
        ("json", '{"a": "One", "b": 1}', "", '{"a": "ONE"}\n'),
        ("yaml", "en:\n  a: One\n  b:\n    c: |\n      Two\n  d:\n  - Six\n  - Ten\n", "fr:\n    a: Un # sûr\n    d:\n      - Sis\n",
         "fr:\n    a: Un # sûr\n    b:\n      c: |\n        TWO\n    d:\n      - Sis\n      - TEN\n"),
        ("yaml", "en:\n  a: One\n", "# Nothing yet\nfr:\n", "# Nothing yet\nfr:\n  a: ONE\n"),
        ("properties", "a=One\nb=Two\nc=Three", "# Top\nc = Trois\na = Un", "# Top\nc = Trois\na = Un\nb=TWO"),
        ("properties", "a=One", "# Top", "# Top\na=ONE\n"),
        ("strings", '"a" = "One";\n"b" = "Two";\n', '"a" = "Un"; // sûr\n', '"a" = "Un"; // sûr\n"b" = "TWO";\n'),
        ("android", '<resources xmlns:x="urn:x">\n<string name="a">One</string>\n<string name="b">Two <x:g>%s</x:g></string></resources>',
         '<resources>\n  <string name="a">Un</string>\n</resources>',
         '<resources xmlns:x="urn:x">\n  <string name="a">Un</string>\n  <string name="b">TWO <x:g>%s</x:g></string>\n</resources>'),
    ],
)  # fmt: skip
def test_a_missing_key_is_inserted_beside_its_neighbour(format, source, target, expected):
    assert completed(paired(format, source, target)) == expected


def test_a_missing_plural_form_is_inserted():
    source, target = '{"n_one": "File", "n_other": "Files"}', '{"n_one": "Jeden", "n_other": "Pět"}'
    assert (
        completed(paired("json", source, target, "cs"), "cs")
        == '{"n_one": "Jeden", "n_few": "FILES", "n_other": "Pět"}'
    )


trees = st.dictionaries(
    st.sampled_from("abc"),
    st.recursive(
        st.sampled_from(["Word", "Two: words", "A\nB"]),
        lambda inner: (
            st.dictionaries(st.sampled_from("abc"), inner, min_size=1)
            | st.lists(inner, min_size=1, max_size=3)
        ),
        max_leaves=6,
    ),
    min_size=1,
)


@pytest.mark.parametrize("format", ["json", "yaml"])
@given(source=trees, data=st.data())
def test_completing_keeps_every_translation_and_adds_every_key(format, source, data):
    def partly(node):
        """A partial translation, and what completing it should give."""
        if isinstance(node, str):
            return "Humain", "Humain"
        if isinstance(node, list):
            kept = [partly(each) for each in node[: data.draw(st.integers(0, len(node)))]]
            return [each for each, _ in kept], [each for _, each in kept] + raised(node[len(kept) :])
        kept = {name: partly(each) for name, each in node.items() if data.draw(st.booleans())}
        return {name: each[0] for name, each in kept.items()}, raised(node) | {
            name: each[1] for name, each in kept.items()
        }

    def raised(node):
        if isinstance(node, dict):
            return {name: raised(each) for name, each in node.items()}
        return node.upper() if isinstance(node, str) else list(map(raised, node))

    def written(tree):
        indent = data.draw(st.sampled_from([None, 2, 4]))
        if format == "json":
            return json.dumps(tree, indent=indent)
        return yaml.safe_dump(tree, indent=indent)

    target, expected = partly(source)
    assert yaml.safe_load(completed(paired(format, written(source), written(target)))) == expected
