import html

import pytest

from docweft.document import Text
from docweft.errors import InputError
from docweft.formats import limits
from tests.formats.samples import epub, read, replaced, segments, shown, texts, translated, unzipped, zipped


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>One<p>Two<ul><li>Three<li>Four<ul><li>Five</ul></ul>", ["One", "Two", "Three", "Four", "Five"]),
        ("<table><tr><td>A<td>B<tr><td>C</table>", ["A", "B", "C"]),
        ("<script>if (a<b) x='</p>'</script><style>p{}</style><pre>code</pre><!-- no -->", []),
        ("Run <code>ls</code> on <span translate=no>Blue Sky</span>.", ["Run ⟦ls⟧ on ⟦Blue Sky⟧."]),
        ('<div translate="no">No<p translate="yes">Yes</p></div><p class="x notranslate">No', ["Yes"]),
        ("A <b>big\n  <i>red</i></b>&nbsp;car<sup>1</sup>.<br>Next", ["A ‹big ‹red››\xa0car¦.¦ Next"]),
        ("<b>Cross <i>over</b> here</i>", ["‹Cross ¦over› here¦"]),
        ('<a href="/">Home</a> | <a href="/a">About us</a>', ["Home", "About us"]),
        ('<a href="/"><h2>Title</h2><p>Text</p></a>', ["Title", "Text"]),
        ('<p>See <img alt="A map" src="m"> here</p>', ["See ¦here", "A map"]),
        (
            '<meta name="description" content="Shop"><input type=submit value=Send><input value=x>',
            ["Shop", "Send"],
        ),
    ],
)
def test_what_is_read(source, expected):
    assert [shown(segment.text) for segment in segments(read("html", source))] == expected


def test_attributes_are_translated_inside_their_paragraph():
    file = read("html", "<p>See <img alt=Map title='It'> <a title=\"Go\">here</a></p>")
    new = {"Map": "La carte", "It": "l'image", "Go": '"Va"'}
    output = translated(file, lambda text: Text(new.get(text.plain, text.plain.upper()), text.codes))
    assert (
        output
        == b"<p>SEE <img alt=La&#32;carte title='l&#39;image'> <a title=\"&quot;Va&quot;\">HERE</a></p>"
    )


def test_language_direction_and_encoding_are_declared():
    file = read("html", '<html lang="en-GB"><head></head><p>Text</p></html>')
    assert file.language == "en-GB"
    expected = b'<html lang="ar" dir="rtl"><head><meta charset="utf-8"/></head><p>tEXT</p></html>'
    assert translated(file, language="ar") == expected


@pytest.mark.parametrize(
    ("format", "head", "expected"),
    [
        ("html", "", b"&#233;&#8217;"),
        ("html", "<meta charset=iso-8859-1>", b"\xe9&#8217;"),
        ("xhtml", '<?xml version="1.0" encoding="ISO-8859-1"?>', b"\xe9&#8217;"),
        ("xhtml", "", "é’".encode()),
    ],
)
def test_an_edit_of_an_ascii_file_obeys_its_declaration(format, head, expected):
    assert replaced(read(format, f"{head}<p>x</p>"), "x", "é’") == f"{head}<p>".encode() + expected + b"</p>"


def test_entities_are_neither_loaded_nor_expanded(tmp_path):
    (tmp_path / "other").write_text("outside")
    declarations = f'<!ENTITY out SYSTEM "{(tmp_path / "other").as_uri()}"><!ENTITY name "<b>inside</b>">'
    file = read("xhtml", f'<!DOCTYPE p SYSTEM "absent.dtd" [{declarations}]><p>A &out; b &name; &eacute;</p>')
    assert shown(segments(file)[0].text) == "A ⟦&out;⟧ b ⟦&name;⟧ é"
    assert translated(file).endswith("<p>a &out; B &name; é</p>".encode())


@pytest.mark.parametrize(
    ("format", "source", "message"),
    [
        ("xhtml", "\n<p>\n<b></p>", r"line 3: malformed XML \(mismatched tag"),
        ("xhtml", "<b>" * 300 + "</b>" * 300, "nested deeper than the limit"),
        ("html", "<div>" * 300, "nested deeper than the limit"),
        ("html", "<p>Text\n<!-- open", "line 2: a tag or comment is never closed"),
        ("xliff", "<html/>", "expected <xliff>, found <html>"),
    ],
    ids=["mismatch", "deep xml", "deep html", "open comment", "other root"],
)
def test_refusals(format, source, message):
    with pytest.raises(InputError, match=message):
        read(format, source)


def test_a_book_is_read_in_spine_order_and_keeps_its_other_members():
    book = epub("<p>One</p>", "<p>Two</p>", picture="not text")
    file = read("epub", book)
    assert (file.language, texts(file)) == ("en-GB", ["A short book", "One", "Two"])
    output = translated(file)
    assert output[30:58] == b"mimetypeapplication/epub+zip"
    assert unzipped(output)["picture"] == "not text"
    assert "<dc:creator>Ann Reed</dc:creator><dc:language>fr<" in unzipped(output)["book/content.opf"]


def test_books_that_cannot_be_read(monkeypatch):
    lock = '<encryption><CipherReference URI="book/text/part%200.xhtml"/></encryption>'
    with pytest.raises(InputError, match="DRM"):
        read("epub", epub("<p>One</p>", **{"META-INF/encryption.xml": lock}))
    with pytest.raises(InputError, match=r"part 0\.xhtml, line 2: malformed"):
        read("epub", epub("<p>One"))
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        read("epub", zipped({"large": " " * 2000}))


def test_ruby_readings_go_with_their_words():
    source = "<p><ruby>猫<rp>(<rt>ねこ<rp>)</ruby>は<ruby><rb>庭</rb><rt>にわ</rt></ruby>にいる。</p>"
    file = read("html", source)
    assert [segment.text for segment in segments(file)] == [Text("猫は庭にいる。")]
    assert translated(file, lambda _: Text("The cat is out.")) == b"<p>The cat is out.</p>"
    assert html.unescape(replaced(file, "いる", "いた").decode()) == source.replace("いる", "いた")


@pytest.mark.parametrize(
    ("source", "words", "expected"),
    [
        ('<span class="dropcap">“T</span>he boat', "„Das Boot", '<span class="dropcap">„D</span>as Boot'),
        (
            '<span class="dropcap"><b>I</b></span> went',
            "Ich ging",
            '<span class="dropcap"><b>I</b></span>ch ging',
        ),
        (
            '<a id="p1"></a><span class="c9">S</span>now',
            "Neige",
            '<a id="p1"></a><span class="c9">N</span>eige',
        ),
        ('<span class="dropcap">L</span>e pilote', "Un pilote", '<span class="dropcap">U</span>n pilote'),
    ],
)
def test_a_drop_cap_stays_on_one_letter(source, words, expected):
    file = read("html", f"<meta charset=utf-8><p>{source}")
    assert translated(file, lambda text: Text(words, text.codes)).decode().endswith(f"<p>{expected}")
    assert replaced(file, texts(file)[0], words).decode().endswith(f"<p>{expected}")
