import pickle

import pytest

import docweft
from docweft.api.destinations import InMemory
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats import parse_bytes, segments_of
from docweft.formats.tags import closest, locale_of
from docweft.language.codes import language_pair
from docweft.language.names import language_name


def po(language, translation, message="The shop is new."):
    return (
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n\n'
        f'msgid "{message}"\nmsgstr "{translation}"\n\nmsgid "Open"\nmsgstr ""\n'
    )


def translated(name, text, target):
    options = {"target_language": target, "engine": "cmd:sed s/e/3/", "sentence_level": True}
    return docweft.translate(InMemory(text.encode(), name), **options).files[0].text


@pytest.mark.parametrize(
    ("written", "tag"),
    [
        ("pt_br", "pt-BR"),
        ("fr_FR.UTF-8", "fr-FR"),
        ("sr_RS@latin", "sr-Latn-RS"),
        ("ZH-hant-tw", "zh-Hant-TW"),
        ("ca@valencia", "ca-valencia"),
        ("fra-CA", "fr-CA"),
        ("en-EN", "en"),
        ("de-DE-x-formal", "de-DE"),
        ("any", None),
    ],
)
def test_tags_are_written_one_way(written, tag):
    assert locale_of(written) == tag


@pytest.mark.parametrize(
    ("wanted", "offered", "best"),
    [
        ("fr-CA", "fr fr-FR fr-CA", "fr-CA"),
        ("fr-CA", "fr fr-FR", "fr"),
        ("fr-CA", "fr-FR", ""),
        ("fr", "fr-FR fr-CA", "fr-FR fr-CA"),
        ("zh-TW", "zh zh-CN zh-Hant", "zh-Hant"),
    ],
)
def test_the_closest_locale(wanted, offered, best):
    assert closest(wanted, offered.split()) == best.split()


def test_a_pair_unpacks_as_languages_and_keeps_its_locales():
    pair = pickle.loads(pickle.dumps(language_pair("en", "pt_br")))
    assert (*pair, pair.target, pair.target_locale) == ("en", "pt", "pt", "pt-BR")
    assert pair == ("en", "pt")
    assert len({pair, LanguagePair("en", "pt"), LanguagePair(source="en", target="pt-BR")}) == 2
    assert language_name("zh-TW") == "Chinese (Traditional, Taiwan)"


def test_another_script_or_region_is_translated_anew(caplog):
    result = translated("a.po", po("zh_CN", "软件"), "zh_TW")
    assert "Language: zh_TW" in result
    assert "软件" not in result
    assert "1 translation(s) into zh-CN" in caplog.text
    xliff = (
        '<xliff version="1.2"><file source-language="en" target-language="pt-PT"><body><trans-unit id="1">'
        "<source>The screen</source><target>O ecrã</target></trans-unit></body></file></xliff>"
    )
    result = translated("a.xlf", xliff, "pt_BR")
    assert 'target-language="pt-BR"' in result
    assert "ecrã" not in result
    assert 'target-language="pt-PT"' in translated("a.xlf", xliff, "pt")
    assert "ecrã" in translated("a.xlf", xliff, "pt")
    assert 'lang="pt-BR"' in translated("a.html", "<html><p>Open</p></html>", "pt_BR")
    assert "Language: sr@latin" in translated("a.po", po("sr", ""), "sr-Latn")


@pytest.mark.parametrize("declared", ["en", "de"])
def test_a_wrong_header_costs_no_translation(declared):
    with pytest.raises(InputError, match=f"in {declared}, but they seem to be in fr"):
        translated("a.po", po(declared, "Notre boutique vient d’ouvrir."), "fr")


def test_a_memory_with_two_regions():
    variants = {"en-US": "email", "fr-FR": "e-mail", "fr-CA": "courriel"}
    tuvs = "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in variants.items())
    data = f"<tmx><body><tu>{tuvs}</tu></body></tmx>".encode()
    [segment] = segments_of(parse_bytes(data, "a.tmx", source="en-GB", target="fr_CA"))
    assert segment.translation.plain == "courriel"
    with pytest.raises(InputError, match="fr-FR and fr-CA; choose one with --to"):
        parse_bytes(data, "a.tmx", target="fr")


def test_a_repeated_language_is_refused(command):
    status, _, errors = command("translate", "a.txt", "--from", "en", "--from", "de", "--to", "fr")
    assert (status, "--from is given more than once" in errors) == (2, True)
