import pytest

from docweft.errors import InputError
from docweft.formats import read_file, versions_of
from tests.formats.samples import SAMPLES, read, segments, texts, translated

WMT = """<dataset><collection><doc id="d">
<src lang="en"><p><seg id="1">Yes</seg></p></src>
<ref lang="de" translator="A"><p><seg id="1">Ja</seg></p></ref>
<hyp language="de" system="one"><p><seg id="1">Doch</seg></p></hyp>
<hyp language="de" system="two"><p><seg id="1"/></p></hyp>
</doc></collection></dataset>"""


@pytest.mark.parametrize(
    ("side", "language", "expected"),
    [
        ("source", "en", {"source": "Yes"}),
        ("reference", "de", {"A": "Ja"}),
        ("translation", "de", {"one": "Doch", "two": ""}),
    ],
)
def test_each_side_of_a_set_can_be_read(side, language, expected):
    file = read("wmt", WMT, side=side)
    assert file.language == language
    assert {name: each[0].segments[0].text.plain for name, each in versions_of(file).items()} == expected


def test_a_translation_is_added_as_a_system():
    output = translated(read("wmt", WMT), language="de")
    assert list(versions_of(read("wmt", output, side="translation"))) == ["one", "two", "docweft"]
    assert texts(read("wmt", output)) == ["Yes"]


@pytest.mark.parametrize("format", ["sgml", "nist"])
def test_a_source_set_becomes_a_test_set(format):
    output = translated(read(format, SAMPLES[format])).decode()
    assert ' srclang="en" trglang="fr" sysid="docweft">' in output
    assert (output.count("tstset"), output.count("srcset")) == (2, 0)


def test_sgml_is_read_leniently_but_not_wrongly():
    assert texts(read("sgml", "<refset><DOC docid=d><seg id=1>R&D <b> &amp; x<y</seg></DOC></refset>")) == [
        "R&D <b> & x<y"
    ]
    with pytest.raises(InputError, match="line 2: <seg> is never closed"):
        read("sgml", "<refset><doc>\n<seg id=1>a\n<seg id=2>b</seg></doc></refset>")
    with pytest.raises(InputError, match="</seg> has no <seg>"):
        read("sgml", "<refset><doc><sg id=1>a</seg></doc></refset>")


def test_newstest2011(shared):
    file = read_file(shared / "data/wmt-newstest/original/newstest2011-src.en.sgm")
    assert (len(file.documents), len(segments(file))) == (110, 3003)
