"""Files of keys and strings, read and translated one at a time."""

# ruff: noqa: E501

import json
import re
import shutil
import subprocess

import pytest
import yaml

from docweft.document import Text
from docweft.errors import InputError
from docweft.formats import files_in, parse_bytes, read_file
from docweft.formats.resources.names import language_in_name
from docweft.formats.resources.wording import is_language
from tests.formats.samples import read, replaced, segments, shown, texts, translated, unit, xcstrings

AWKWARD = '@L\'été: "1" & <2> \\n # 語 😀 ]]> end:'


def android(body):
    return f'<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">\n{body}\n</resources>\n'


def by_key(file):
    return {segment.key: shown(segment.text) for segment in segments(file)}


def keyed(file, language):
    """The file with each text replaced by its key."""
    return file.translated({each: Text(f"K {each.key}") for each in segments(file)}, language).decode()


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("json", r'{"a": {"b": "One\n\nTwo \u00e9\ud83d\ude00\n"}, "c": ["Red", 1, "Blue"], "d": ""}',
         {"a.b": "One¦ Two é😀", "c.0": "Red", "c.2": "Blue"}),
        ("json", '{"$schema": "Kept", "a": {"message": "Open", "description": "A verb"}}',
         {"a.message": "Open", "a.description": "A verb"}),
        ("json", '{"a": {"message": "Open", "description": "A verb"}}', {"a": "Open"}),
        ("arb", '{"@@locale": "en", "a": "Open", "@a": {"description": "A verb"}}', {"a": "Open"}),
        ("yaml", "en:\n  no: 'It''s'\n  b: No\n  c: :day\n  d: &x Same\n  e: *x\n  f: !ruby/regexp some words",
         {"no": "It's", "d": "Same"}),
        ("yaml", 'a: |\n  One\n  Two\nb: >-\n  One\n  two\n\n  Three\nc: "A\\\n  B\\_b\\tC"',
         {"a": "One¦ Two", "b": "One two¦ Three", "c": "AB\xa0b¦ C"}),
        ("yaml", "en:\n  date:\n    order: [year, day]\n    today: Today\n  order: Order",
         {"date.today": "Today", "order": "Order"}),
        ("android", android(
            '<string name="a">It\\\'s\n   <b>here</b>\\n<xliff:g id="n">%1$s</xliff:g> &lt;3\\u0020</string>'
            '<string name="b" translatable="false">Name</string><string name="c">@string/a</string>'
            '<string-array name="a"><item>"A  b"</item></string-array><color name="d">Red</color>'),
         {"a": "It's ‹here›¦ ⟦%1$s⟧ <3", "string-array/a.0": "A  b"}),
        ("strings", '"a b" /* x */ = "Say \\"hi\\"\\U00e9";\nc = Open;\n"d";', {"a b": 'Say "hi"é', "c": "Open"}),
        ("properties", "a\\ b\\=c : One\\nTwo\n! no\nd Three \\\n   four\\u00e9\ne=\nf", {"a b=c": "One¦ Two", "d": "Three fouré"}),
    ],
)  # fmt: skip
def test_what_is_read(format, source, expected):
    assert by_key(read(format, source)) == expected


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("json", '{"a": {"defaultMessage": "Open", "description": "A verb"}}'),
        ("arb", '{"a": "Open", "@a": {"description": "A verb"}}'),
        ("yaml", "# Menus\n\n# A\n# verb\na: Open"),
        ("android", android('<!-- A verb -->\n<string name="a">Open</string>')),
        ("android", android('<string name="a">Open</string> <!-- A verb -->')),
        ("strings", '/* File */\n\n/* A verb */\n"a" = "Open";'),
        ("properties", "# A verb\na=Open"),
        ("xcstrings", '{"sourceLanguage": "en", "strings": {"Open": {"comment": "A verb"}}}'),
    ],
)
def test_a_comment_goes_with_its_string(format, source):
    assert [(each.text.plain, each.comment) for each in segments(read(format, source))] == [
        ("Open", "A verb")
    ]


def test_android_comments_state_a_limit():
    file = read("android", android('<!-- [CHAR LIMIT=12] -->\n<string name="a">Open</string>'))
    assert segments(file)[0].max_length == 12


@pytest.mark.parametrize(
    "value",
    ["%Y-%m-%d", "%B %d, %Y at %H:%M", "MMM d, yyyy", "dd/MM/yyyy 'at' HH:mm", "MMMM Do YYYY", "https://a.b/c",
     "/img/a", "logo.png", "#ffcc00", "a@b.org", "%1$d/%2$d", "{{a}}: %{b}", "snake_case", "text/html", "12"],
)  # fmt: skip
def test_values_that_are_not_language(value):
    assert not is_language(value)


@pytest.mark.parametrize(
    "value",
    [
        "OK",
        "am",
        "Add",
        "%d of %d",
        "%s by %s",
        "%d MB",
        "Yes/No",
        "Loading...",
        "e.g.",
        "50% off, 5% more",
        "語",
    ],
)
def test_values_that_are(value):
    assert is_language(value)


PLURALS = {
    "json": ('{\n  "n_one": "A file",\n  "n_other": "Files",\n  "z": "Last"\n}', r'"n_(\w+)": "K n_\1"'),
    "yaml": ("en:\n  n:\n    one: A file # one\n    other: Files\n", r"\n    (\w+): K n\.\1"),
    "yaml flow": ("n: {one: A file, other: Files}", r"(\w+): K n\.\1"),
    "android": (
        android('<plurals name="n">\n <item quantity="one">A file</item>\n <item quantity="other">Files</item>\n</plurals>'),
        r'\n <item quantity="(\w+)">K plurals/n\.\1<',
    ),
    "xcstrings": (
        xcstrings({"n": {"en": {"variations": {"plural": {"one": unit("A file"), "other": unit("Files")}}}}}),
        r'"(\w+)" : \{\s*"stringUnit" : \{\s*"state" : "needs_review",\s*"value" : "K n\.plural\.\1"',
    ),
}  # fmt: skip


@pytest.mark.parametrize("format", PLURALS)
@pytest.mark.parametrize(
    ("language", "categories"),
    [
        ("de", "one other"),
        ("ja", "other"),
        ("ru", "one few many other"),
        ("ar", "zero one two few many other"),
    ],
)
def test_plurals_get_the_targets_categories(format, language, categories):
    source, form = PLURALS[format]
    output = keyed(read(format, source, target=language), language)
    ordered = sorted if format == "xcstrings" else list  # Xcode sorts them itself
    assert ordered(re.findall(form, output)) == ordered(categories.split())
    again = read(format, output, side="translation")
    assert len(segments(again)) == len(categories.split()) + (format == "json")


def test_each_form_is_made_from_the_sources_for_the_same_count():
    source = "en:\n  n:\n    zero: None yet\n    one: A file\n    other: '%{count} files'"
    forms = [(each.text.plain, *each.plural[:2]) for each in segments(read("yaml", source, target="pl"))]
    many = "%{count} files"
    assert forms == [
        ("None yet", 0, False),
        ("A file", 1, False),
        (many, 2, True),
        (many, 5, True),
        (many, 2, True),
    ]


def test_a_form_that_serves_many_counts_is_made_from_one_that_has_the_number():
    first = segments(read("yaml", "n: {one: A file, other: '%{count} files'}", target="ru"))[0]
    assert (first.key, first.text.plain, first.plural.example) == ("n.one", "%{count} files", 21)


def test_ordinals_have_their_own_categories():
    endings = {"one": "st", "two": "nd", "few": "rd", "other": "th"}
    source = json.dumps(
        {f"n_ordinal_{name}": f"{{{{count}}}}{ending} place" for name, ending in endings.items()}
    )
    assert list(json.loads(keyed(read("json", source, target="fr"), "fr"))) == [
        "n_ordinal_one",
        "n_ordinal_other",
    ]


def test_keys_that_only_look_like_plural_forms_all_stay():
    source = '{"step_one": "Mix", "step_two": "Bake", "step_other": "More", "kind": {"other": "Other"}}'
    assert json.loads(keyed(read("json", source, target="ja"), "ja")).keys() == json.loads(source).keys()


def test_the_names_of_days_and_months_come_from_cldr():
    file = read("json", '{"days": ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"], "sky": ["Sun"]}')
    days = ["dim.", "lun.", "mar.", "mer.", "jeu.", "ven.", "sam."]
    assert json.loads(keyed(file, "fr")) == {"days": days, "sky": ["K sky.0"]}


def test_the_language_is_declared():
    assert keyed(read("yaml", "en:\n  a: Open\n"), "no") == '"no":\n  a: K a\n'
    assert (
        keyed(read("arb", '{"@@locale": "en", "a": "Open"}'), "pt-BR") == '{"@@locale": "pt_BR", "a": "K a"}'
    )


@pytest.mark.parametrize(
    ("name", "language"),
    [("fr.json", "fr"), ("devise.pt-BR.yml", "pt-BR"), ("app_zh_Hant.arb", "zh-Hant"), ("res/values-pt-rBR/strings.xml", "pt-BR"),
     ("values-b+sr+Latn/strings.xml", "sr-Latn"), ("de.lproj/Localizable.strings", "de"), ("locales/ru/common.json", "ru"),
     ("user_id.json", None), ("db.json", None), ("values-night/strings.xml", None), ("messages.properties", None)],
)  # fmt: skip
def test_a_name_tells_the_language(name, language):
    assert language_in_name(name) == language


def test_a_folders_settings_are_not_its_strings(tmp_path):
    texts = ["i18n/app.json", "index.md", "messages_en.properties", "res/values/strings.xml"]
    others = [
        "package.json",
        "mkdocs.yml",
        "gradle.properties",
        "res/layout/a.xml",
        "node_modules/a/README.md",
    ]
    for name in (*texts, *others):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(android('<string name="a">Open</string>'))
    assert files_in(tmp_path) == [tmp_path / name for name in texts]
    assert by_key(read_file(tmp_path / texts[-1])) == {"a": "Open"}


@pytest.mark.parametrize("words", [AWKWARD, "no", "12", "- un", "a, b", "%d un", "a #b"])
@pytest.mark.parametrize(
    "source", ["a: Open", "a: 'Open'", 'a: "Open"', "a: |-\n  Open", "a: >-\n  Open", "{a: Open}"]
)
def test_a_yaml_parser_reads_what_was_written(source, words):
    file = read("yaml", source)
    for data in (translated(file, lambda _: Text(words)), replaced(file, "Open", words)):
        assert yaml.safe_load(data) == {"a": words}


def test_a_json_parser_reads_what_was_written():
    output = translated(read("json", '{"a": "Open\\n"}'), lambda _: Text(AWKWARD))
    assert json.loads(output) == {"a": f"{AWKWARD}\n"}


def test_properties_keep_to_what_their_encoding_allows():
    assert replaced(read("properties", "a=Open"), "Open", "é’") == rb"a=\u00e9\u2019"
    assert replaced(read("properties", "a=Open café"), "Open", "é’") == "a=é’ café".encode()
    latin = read("properties", "a=Open le café à côté".encode("latin-1"))
    assert replaced(latin, "Open", "é’") == "a=é\\u2019 le café à côté".encode("latin-1")
    assert translated(latin).isascii()


JAVA = """public class Show { public static void main(String[] names) throws Exception {
    var found = new java.util.Properties();
    found.load(new java.io.FileInputStream(names[0]));
    for (var key : new java.util.TreeSet<>(found.stringPropertyNames()))
        System.out.write((key + "\\0" + found.getProperty(key) + "\\0").getBytes("UTF-8"));
    System.out.flush();
} }"""


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a Java development kit")
def test_java_reads_what_was_written(tmp_path):
    file = read("properties", "a\\ b One\nc = Two \\\n  more\\n\nd:https://a.b\n")
    words = dict(zip(segments(file), map(Text, (f"={AWKWARD}", AWKWARD)), strict=True))
    (tmp_path / "a.properties").write_bytes(file.translated(words, "fr"))
    (tmp_path / "Show.java").write_text(JAVA)
    done = subprocess.run(
        ["java", "Show.java", "a.properties"], cwd=tmp_path, capture_output=True, check=True
    )
    assert done.stdout.decode().split("\0") == [
        "a b",
        f"={AWKWARD}",
        "c",
        f"{AWKWARD}\n",
        "d",
        "https://a.b",
        "",
    ]


def compiled_by_android(folder, data):
    """What `aapt2` makes of a translation."""
    (folder / "values-ru").mkdir()
    (folder / "values-ru/strings.xml").write_bytes(data)
    subprocess.run(["aapt2", "compile", "values-ru/strings.xml", "-o", "."], cwd=folder, check=True)
    dump = ["aapt2", "dump", "apc", "values-ru_strings.arsc.flat"]
    return subprocess.run(dump, cwd=folder, check=True, capture_output=True).stdout.decode()


@pytest.mark.skipif(not shutil.which("aapt2"), reason="needs Android's aapt2")
def test_android_reads_what_was_written(tmp_path):
    bodies = ("One", '"Two"', "<![CDATA[Three]]>", 'Say "four" now')
    strings = "".join(f'<string name="s{n}">{body}</string>' for n, body in enumerate(bodies))
    file = read("android", PLURALS["android"][0].replace("<plurals", f"{strings}<plurals"), target="ru")
    dump = compiled_by_android(tmp_path, translated(file, lambda _: Text(AWKWARD), "ru"))
    assert dump.count(f'"{AWKWARD}"') == len(bodies) + 4
    assert re.findall(r"(\w+)=\"@", dump) == ["one", "few", "many", "other"]


def test_a_catalogue_gains_a_language_and_keeps_the_rest():
    files = {"argNum": 1, "variations": {"plural": {"one": unit("%arg file"), "other": unit("%arg files")}}}
    catalogue = json.loads(
        xcstrings(
            {
                "Open": {},
                "Close": {"de": unit("Zu"), "ja": unit("閉")},
                "Save": {"ja": unit("Save", "new")},
                "Kept": {},
                "count": {"en": unit("%#@files@") | {"substitutions": {"files": files}}},
            }
        )
    )
    catalogue["strings"]["Kept"]["shouldTranslate"] = False
    file = read("xcstrings", json.dumps(catalogue, indent=2), target="ja")
    waiting = {each: Text("新") for each in segments(file) if each.awaits_translation}
    new, strings = unit("新", "needs_review"), catalogue["strings"]
    strings["Open"] = strings["Save"] = {"localizations": {"ja": new}}
    strings["count"]["localizations"]["ja"] = unit("%#@files@", "needs_review") | {
        "substitutions": {"files": {"argNum": 1, "variations": {"plural": {"other": new}}}}
    }
    assert json.loads(file.translated(waiting, "ja")) == catalogue
    with pytest.raises(InputError, match="de, ja; choose one with --to"):
        read("xcstrings", json.dumps(catalogue))


@pytest.mark.parametrize(
    ("format", "source", "message"),
    [
        ("json", '{\n"a": "b",\n}', "line 3: malformed JSON"),
        ("json", '"Text"', "expected keys"),
        ("json", '{"a":' * 5000, "nested deeper than the limit"),
        ("json", '{"a":' * 300 + "1" + "}" * 300, "nested deeper than the limit"),
        ("json", '{"a": "' + "word " * 200_001 + '"}', "longer than the limit"),
        ("yaml", "a: b\nc: d: e", "line 2: malformed YAML"),
        ("yaml", "a: é\nb: \x01", "line 2: malformed YAML"),
        ("yaml", "[" * 300 + "]" * 300, "nested deeper than the limit"),
        ("yaml", "a: b\n---\nc: d", "line 3: a second YAML document"),
        ("yaml", "en:\n  a: b\nfr:\n  a: c", r"line 3: it holds several languages \(en, fr\)"),
        ("android", "<resources>\n<string>", "line 2: malformed XML"),
        ("android", "<layout/>", "expected <resources>"),
        ("strings", '"a" = "b";\n"c" = "d"\n"e" = "f";', 'line 2: expected "key" = "value";'),
        ("properties", "a=b\nc=C:\\users", r"line 2: \\u must be followed"),
        ("xcstrings", '{"strings": []}', "expected a string catalogue"),
    ],
    ids=lambda each: each[:20],
)
def test_refusals(format, source, message):
    with pytest.raises(InputError, match=message):
        read(format, source)


def test_shipped_files(shared):
    paths = [path for path in (shared / "data/resources").glob("*/*") if path.parent.name != "sites"]
    assert len(paths) == 20
    for path in paths:
        file = read_file(path)
        assert len(segments(file)) > 20 and file.edited({}) == path.read_bytes()
        again = parse_bytes(translated(file, language=file.language), path.name)
        assert {text.lower() for text in texts(again)} == {text.lower() for text in texts(file)}, path
