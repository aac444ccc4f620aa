import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from docweft.discourse.brief import Brief
from docweft.discourse.terms.glossary import Glossary
from docweft.document import LanguagePair
from docweft.formats.glossary import GlossaryEntry
from docweft.language import tagging
from docweft.language.annotation import Annotator
from docweft.language.cutting import PieceCutter

cut = PieceCutter(spacy.blank("xx").tokenizer)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ファイルをUSBに保存。", "ファイル を USB に 保存 。"),
        ("请在关闭之前保存文件。", "请 在 关闭 之前 保存 文件 。"),
        ("โปรดบันทึกไฟล์ก่อน", "โปรด บันทึก ไฟล์ ก่อน"),
    ],
)
def test_text_without_spaces_is_cut_into_words(text, words):
    assert [word.text for word in cut(text)] == words.split()


@given(st.text("保存をしてファイルｶﾞーทำน้ำ่ 　\nAＢ1。「"))
def test_cutting_keeps_every_character(text):
    assert cut(text).text == text


@given(st.text("保存をしてファイルｶﾞー 　\n\tAＢ1。「", min_size=1))
def test_the_japanese_tokeniser_keeps_every_character(text):
    assert tagging.tagger("ja").make_doc(text).text == text


def kept(language, source, target, **glossary):
    brief = Brief(LanguagePair(language, "en"), tuple(GlossaryEntry(a, (b,)) for a, b in glossary.items()))
    [pair] = Annotator(brief.languages).pairs([source], [target])
    return [
        (one.entry.source, one.satisfied, str(one.occurrence.target)) for one in Glossary(brief).matches(pair)
    ]


@pytest.mark.parametrize("has_extra", [True, False])
def test_a_japanese_glossary_is_kept_to_with_and_without_the_extra(has_extra, monkeypatch):
    monkeypatch.setattr(tagging, "_loaded", {key: one for key, one in tagging._loaded.items() if key != "ja"})
    if not has_extra:
        monkeypatch.setattr(tagging, "find_spec", lambda module: None)
    assert tagging.missing_extra("ja") == (None if has_extra else "ja")
    found = kept(
        "ja",
        "請求書とプロファイルを送ってください。",
        "Please send the bill and the profile.",
        請求書="invoice",
        ファイル="file",
    )
    assert [one[:2] for one in found] == [("請求書", False)]


def test_a_thai_glossary_is_kept_to():
    assert kept("th", "โปรดบันทึกไฟล์ก่อน", "Please save the file first.", ไฟล์="file") == [("ไฟล์", True, "file")]
