"""Software strings and typography, from a file through a phrasebook to the file."""

import subprocess

import pytest

import docweft
from docweft.document import Segment, Text
from docweft.errors import InputError
from docweft.pipeline.segments.typesetting import Typesetter
from tests.formats.samples import po
from tests.pipeline.scripted import ScriptedEngine
from tests.shorthand import rows


def translated(tmp_path, text, book, language="fr", name="a.po", **options):
    (path := tmp_path / name).write_text(text)
    engine = ScriptedEngine(book)
    result = docweft.translate(path, target_language=language, engine=engine, sentence_level=True, **options)
    if name.endswith(".po"):
        command = ["msgfmt", "--check", "--use-fuzzy", "-o", tmp_path / "a.mo", "-"]
        done = subprocess.run(command, input=result.files[0].data, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
    return result.files[0].text, [remark.message for remark in result.remarks]


@pytest.mark.parametrize(
    ("flag", "source", "seen", "reply", "expected"),
    rows("""
    c | Disk %s is 90%% full. | Disk X1 is 90% full. | Disque X1 plein à 90 %. | Disque %s plein à 90 %%.
    c | Save half on %s | Save half on X1 | 50% sur X1 | 50%% sur %s
    c | Copy %s to %s | Copy X1 to X2 | Vers X2, copier X1 | Vers %2$s, copier %1$s
    c | Put %.*s on %s | Put X1 on X2 | Sur X2 mettre X1 | Sur %3$s mettre %2$.*1$s
    python-brace | Copy {} to {} | Copy X1 to X2 | Vers X2, copier X1 | Vers {1}, copier {0}
    java | Can''t open {0} | Can't open X1 | Impossible d'ouvrir X1 | Impossible d''ouvrir {0}
    no-c | See :ref:`a` first | See X1 first | Voir X1 avant | Voir :ref:`a` avant
    """),
)
def test_the_result_is_valid_in_its_syntax(tmp_path, flag, source, seen, reply, expected):
    text, _ = translated(tmp_path, po(f'#, {flag}-format\nmsgid "{source}"\nmsgstr ""\n'), {seen: reply})
    assert f'msgstr "{expected}"' in text


def test_what_python_cannot_reorder_is_left_untranslated(tmp_path):
    entry = '#, python-format\nmsgid "Copy %s to %s"\nmsgstr ""\n'
    text, [remark] = translated(tmp_path, po(entry), {"Copy X1 to X2": "Vers X2, copier X1"})
    assert text.endswith(entry) and remark.startswith("not translated")


def test_each_plural_form_is_translated_with_a_count_that_takes_it(tmp_path):
    entry = '#, c-format\nmsgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    book = {"21 files": "21 файл", "22 files": "22 файла", "13 files": "13 файлов"}
    text, _ = translated(tmp_path, po(entry, language=""), book, "ru")
    assert text.endswith('msgstr[0] "%d файл"\nmsgstr[1] "%d файла"\nmsgstr[2] "%d файлов"\n')


def test_a_count_of_one_is_told_from_a_mask(tmp_path):
    entry = (
        '#, c-format\nmsgid "%s has %d file"\nmsgid_plural "%s has %d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    )
    book = {"X1 has 1 file": "X1 a 1 fichier", "X1 has 13 files": "X1 a 13 fichiers"}
    assert 'msgstr[0] "%s a %d fichier"' in translated(tmp_path, po(entry, language=""), book)[0]


def test_an_icu_plural_gets_the_branches_of_its_language(tmp_path):
    book = {"1 files": "1 файл", "2 files": "2 файла", "22 files": "22 файла", "13 files": "13 файлов"}
    text, _ = translated(tmp_path, "{n, plural, one {A file} other {# files}}\n", book, "ru", "a.txt")
    assert text == "{n, plural, one {# файл} few {# файла} many {# файлов} other {# файла}}\n"


def test_an_apostrophe_does_not_quote_an_icu_argument(tmp_path):
    source, book = "{g, select, other {Open the {thing}}}\n", {"Open the X2": "Ouvrir l'X2"}
    assert "l''{thing}" in translated(tmp_path, source, book, name="a.txt")[0]


def test_stale_entries_are_translated_again_and_other_fuzzy_ones_reported(tmp_path, caplog):
    entries = (
        '#, fuzzy\n#| msgid "Open"\nmsgid "Close"\nmsgstr "Ouvrir"\n\n'
        '#, fuzzy, c-format\nmsgid "Save %s"\nmsgstr "Sauver"\n\n'
        '#, fuzzy\nmsgid "Quit"\nmsgstr "Partir"\n'
    )
    text, _ = translated(tmp_path, po(entries), {"Close": "Fermer", "Save X1": "Sauver X1"})
    assert all(f'msgstr "{each}"' in text for each in ("Fermer", "Sauver %s", "Partir")) and "#|" not in text
    assert "1 fuzzy translation(s) are kept" in caplog.text


def test_a_unit_that_the_engine_will_not_keep_is_put_back(tmp_path):
    book = {"It has 50 acres.": "Il a 50 hectares.", "It has ZXA acres.": "Il a ZXA hectares."}
    assert translated(tmp_path, "It has 50 acres.\n", book, name="a.txt") == (
        "Il a 50\u00a0acres anglo-saxonnes.\n",
        [],
    )


def test_a_mnemonic_is_appended_in_chinese(tmp_path):
    entries = 'msgid "_Edit"\nmsgstr ""\n\nmsgid "&Open file..."\nmsgstr ""\n'
    text, _ = translated(
        tmp_path, po(entries, language=""), {"Edit": "编辑", "Open file...": "打开文件..."}, "zh"
    )
    assert '"编辑(_E)"' in text and '"打开文件(&O)..."' in text


def test_the_users_patterns_and_invisible_characters_never_reach_the_engine(tmp_path):
    source, book = "Op\u00aden\u200b Acme Cloud now\n", {"Open X1 now": "Ouvrir X1 vite"}
    assert (
        translated(tmp_path, source, book, name="a.txt", protect=[r"Acme \w+"])[0]
        == "Ouvrir Acme Cloud vite\n"
    )
    with pytest.raises(InputError, match="no regular expression"):
        translated(tmp_path, source, book, name="a.txt", protect=["("])


@pytest.mark.parametrize(
    ("locale", "draft", "expected"),
    rows("""
    fr | «Oui», dit-il: "où? " | «~Oui~», dit-il~: «~où~?~»
    fr | Quoi ?! À 10:30 :) voir http://a.org/?b | Quoi~?! À 10:30 :) voir http://a.org/?b
    fr | <a href="x">Note:</a> `a: "b"` l'eau d'ici | <a href="x">Note~:</a> `a: "b"` l'eau d'ici
    fr-CA | Quoi ? Ceci: "oui" | Quoi? Ceci~: «~oui~»
    de | Er sagte "Sie rief 'Halt'", und geht's | Er sagte „Sie rief ‚Halt‘“, und geht's
    de | „Ja", eine 12" Platte, x="1" | „Ja“, eine 12" Platte, x="1"
    de | "Es geht weiter. | „Es geht weiter.
    ru | Нажмите "%s" или “ОК”. | Нажмите «%s» или «ОК».
    ja | "はい"と言った | 「はい」と言った
    """),
)
def test_a_translation_gets_its_locales_typography(locale, draft, expected):
    segment = Segment(Text("source"))
    assert Typesetter([], locale).set(Text(draft), segment).plain == expected.replace("~", "\u00a0")


def test_a_file_that_has_a_house_style_keeps_it():
    done = [Segment(Text("a"), Text(f"»{word}«")) for word in ("eins", "zwei", "drei")]
    assert Typesetter(done, "de").set(Text('Sag "ja"'), Segment(Text("b"))).plain == "Sag »ja«"
