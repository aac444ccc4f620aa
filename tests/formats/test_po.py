import shutil
import subprocess

import pytest

from docweft.document import Text
from docweft.errors import InputError
from tests.formats.samples import po, read, replaced, segments, shown, texts, translated

ENTRIES = r"""#: a.c:1
#, c-format
msgid "%d file\n"
msgid_plural "%d files\n"
msgstr[0] ""
msgstr[1] ""

#| msgid "Old"
msgctxt "menu"
msgid "&Open"
msgstr ""

#, c-format
msgid "%s has %d"
msgstr ""

msgid ""
"Usage: \"go\"\n"
"\tNow"
msgstr ""

#, fuzzy
#~ msgid "Gone"
#~ msgstr "Parti"
"""
TEMPLATE = po(ENTRIES, language="", plurals="nplurals=INTEGER; plural=EXPRESSION;").replace(
    "UTF-8", "CHARSET"
)


def changed(text):
    return Text(
        {"%s has %d": "%2$d chez %1$s", "Open": "Tout ouvrir"}.get(text.plain, text.plain), text.codes
    )


def test_what_is_read():
    found = segments(read("po", TEMPLATE))
    assert [shown(each.text) for each in found] == [
        "%d file",
        "%d files",
        "Open",
        "%s has %d",
        'Usage: "go"¦ ¦Now',
    ]
    assert [each.context for each in found] == [None, None, "menu", None, None]


def test_what_is_written():
    output = translated(read("po", TEMPLATE), changed).decode()
    assert (
        '"Language: fr\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n"Plural-Forms: nplurals=2;'
        in output
    )
    assert "#, fuzzy, c-format\n" in output
    assert '#, fuzzy\nmsgctxt "menu"\nmsgid "&Open"\nmsgstr "Tout &ouvrir"\n' in output
    assert 'msgstr "%2$d chez %1$s"' in output
    assert 'msgstr ""\n"Usage: \\"go\\"\\n"\n"\\tNow"\n' in output


@pytest.mark.parametrize(("language", "forms"), [("ja", "P"), ("de", "SP"), ("pl", "SPP"), ("ar", "PSPPPP")])
def test_plural_forms_follow_the_language(language, forms):
    file = read("po", translated(read("po", TEMPLATE), changed, language))
    expected = [{"S": "%d file", "P": "%d files"}[form] for form in forms]
    assert texts(file)[:-3] == [each.translation.plain for each in segments(file)[:-3]] == expected


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
@pytest.mark.parametrize("source", [TEMPLATE, ENTRIES, po(ENTRIES)], ids=["template", "no header", "french"])
@pytest.mark.parametrize("language", ["ja", "fr", "ru", "ar", "sl", "lv", "lt", "ro", "cs", "is", "ga"])
def test_msgfmt_accepts_the_result(source, language, tmp_path):
    output = translated(read("po", source), changed, language)
    command = ["msgfmt", "--check", "--use-fuzzy", "-o", tmp_path / "out.mo", "-"]
    done = subprocess.run(command, input=output, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_an_edit_keeps_the_accelerator_on_a_letter():
    file = read("po", po('msgid "&Open"\nmsgstr "Ouvri&r"\n'))
    assert replaced(file, "Ouvrir", "Lancer").endswith(b'msgstr "&Lancer"\n')


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('msgid "a"\nmsgstr "b', "line 2: expected a PO keyword"),
        ('msgid "a"\nmsgid "b"\nmsgstr ""', "line 2: expected msgstr or msgid_plural"),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[1] ""', r"line 3: expected msgstr\[0\]"),
        ('\nmsgid "a"', "line 2: the last entry has no msgstr"),
    ],
)
def test_a_malformed_file_names_its_line(source, message):
    with pytest.raises(InputError, match=message):
        read("po", source)
