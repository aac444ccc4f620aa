import pytest

from docweft.errors import InputError
from docweft.metrics.reading import Reader

WMT_XML = """<dataset id="news"><doc id="a">
<src lang="en"><p><seg id="1">one</seg></p></src>
<ref lang="es" translator="A"><p><seg id="1">uno</seg></p></ref>
<ref lang="es" translator="B"><p><seg id="1">una</seg></p></ref>
<hyp lang="es" system="X"><p><seg id="1">un</seg></p></hyp>
<hyp lang="es" system="Y"><p><seg id="1">1</seg></p></hyp>
</doc></dataset>"""
XLIFF = """<xliff version="1.2"><file original="ui" source-language="en-GB" target-language="es-MX"><body>
<trans-unit id="1"><source>Open <g id="1">it</g></source><target>Ábre<g id="1">lo</g></target></trans-unit>
<trans-unit id="2"><source>Close</source></trans-unit>
</body></file></xliff>"""


def read(hypothesis, *references, source=None, docids=None):
    return Reader(None, None, None).corpus({"system": [hypothesis]}, references, source, docids)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return save


def sgml(kind, **documents):
    body = "".join(
        f'<doc docid="{id}" sysid="s">' + "".join(f"<seg>{word}</seg>" for word in text.split()) + "</doc>"
        for id, text in documents.items()
    )
    return f'<{kind} trglang="es">{body}</{kind}>'


def test_documents_are_paired_by_name_and_plain_lines_follow_them(saved):
    hypothesis, reference = sgml("tstset", a="a1 a2", b="b1"), sgml("refset", b="B1", a="A1 A2")
    corpus = read(saved("h.sgm", hypothesis), saved("r.sgm", reference), source=["1", "2", "3"])
    assert corpus.references == [["A1", "A2", "B1"]]
    assert (corpus.document_ids, corpus.starts, corpus.target_language) == (["a", "b"], [0, 2], "es")


def test_documents_with_no_name_in_common_are_paired_in_order(saved):
    corpus = read(saved("h.sgm", sgml("tstset", a="1", b="2")), saved("r.sgm", sgml("refset", y="I", x="II")))
    assert corpus.references == [["I", "II"]]


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ({"a": "1 2", "c": "3"}, "r.sgm lacks document 'b'"),
        ({"a": "1 2"}, "r.sgm has 2 segments, but h.sgm has 3"),
        ({"a": "1", "b": "2 3"}, "'a' has 1 segments in r.sgm"),
    ],
)
def test_documents_that_do_not_pair_up_are_refused(saved, documents, message):
    with pytest.raises(InputError, match=message):
        read(saved("h.sgm", sgml("tstset", a="1 2", b="3")), saved("r.sgm", sgml("refset", **documents)))


def test_one_test_set_gives_every_system_and_reference(saved):
    path = saved("set.xml", WMT_XML)
    corpus = read(path, path, source=path)
    assert corpus.systems == {"set.xml: X": [["un"]], "set.xml: Y": [["1"]]}
    assert (corpus.references, corpus.source) == ([["uno"], ["una"]], ["one"])


def test_a_bilingual_file_gives_source_translation_and_languages(saved):
    corpus = read(saved("ui.xlf", XLIFF))
    assert (corpus.source, corpus.systems) == (["Open it", "Close"], {"system": [["Ábrelo", ""]]})
    assert (corpus.source_language, corpus.target_language) == ("en", "es")


def test_a_blank_line_starts_no_document():
    assert read(["x", "", "y"], docids=["a", "", "b "]).document_ids == ["a", "b"]


def test_a_stray_combining_accent_is_pointed_out_and_left_alone(caplog):
    lines = ["café", "cafe\u0301"]
    assert read(lines).systems == {"system": [lines]}
    assert "line 2: not in composed Unicode" in caplog.text


def test_an_endless_line_is_refused():
    with pytest.raises(InputError, match="line 2: longer than the limit"):
        read(["a", "b " * 500_001])
