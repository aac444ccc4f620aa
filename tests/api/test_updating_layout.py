"""Version two of a document keeps what people did around the words, and takes the source's changes too."""

# ruff: noqa: E501

import json
import os
import posixpath
import random
import re
import shutil
import struct
import subprocess
import zlib
from pathlib import Path
from typing import NamedTuple

import pytest
from lxml import etree

from docweft.errors import InputError
from docweft.formats.archive import Archive
from tests.api.test_updating import change, each, got, in_french, put, translate, translations
from tests.formats import samples
from tests.formats.samples import RELATION, run

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
MAIN = "word/document.xml"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def members(name):
    archive = Archive(Path(name).read_bytes(), name)
    return {one: archive.read(one) for one in archive.members}


def inside(name, member=None):
    return members(name)[member].decode() if member else got(name)


def edit(name, member, pattern, new):
    text, count = re.subn(pattern, new, inside(name, member), count=1, flags=re.DOTALL)
    assert count, pattern
    put(name, samples.zipped(members(name) | {member: text}) if member else text)


class Kind(NamedTuple):
    """In the templates, `{look}` is the source's own and `{mark}` a reviser's."""

    build: object
    unit: str
    member: str | None
    revisions: list[tuple[str, str]]


TAGGED = [
    (r'(<p class="\w+")([^<>]*>[^<>]*WORD)', r'\1 data-{mark}="1"\2'),
    (r"(WORD)", r'<b class="{mark}">\1</b>'),
    (r"(WORD.*?</p>)", r'\1<img src="{mark}.png"/>'),
    (r"(WORD.*?</p>)", r"\1<!-- {mark} -->"),
]
PARAGRAPH = '<p class="{look}">{text}</p>\n'
WORD_PARAGRAPH = '<w:p><w:pPr><w:pStyle w:val="{look}"/></w:pPr>' + run("{text}") + "</w:p>"
SAME_PARAGRAPH = r"(?:(?!</w:p>).)*"
KINDS = {
    "html": Kind(lambda body: f"<html><body>\n{body}</body></html>", PARAGRAPH, None, TAGGED),
    "epub": Kind(samples.epub, PARAGRAPH, "book/text/part 0.xhtml", TAGGED),
    "docx": Kind(
        samples.docx,
        WORD_PARAGRAPH,
        MAIN,
        [
            (rf"(</w:pPr>{SAME_PARAGRAPH}WORD)", r'<w:shd w:fill="{mark}"/>\1'),
            (r"(WORD)", r'</w:t></w:r><w:r><w:rPr><w:color w:val="{mark}"/></w:rPr><w:t>\1</w:t></w:r><w:r><w:t xml:space="preserve">'),
            (r"(WORD.*?</w:p>)", r'\1<w:p><w:r><w:br w:type="page" w:clear="{mark}"/></w:r></w:p>'),
            (r"(WORD.*?)(</w:p>)", r'\1<w:bookmarkStart w:id="1" w:name="{mark}"/>\2'),
        ],
    ),
    "xliff": Kind(
        samples.xliff1,
        '<trans-unit id="{key}" extradata="{look}"><source>{text}</source></trans-unit>\n',
        None,
        [(r"(WORD.*?</target>)", r"\1<note>{mark}</note>")],
    ),
    "xliff 2": Kind(
        samples.xliff2,
        '<unit id="{key}" type="x:{look}"><notes><note>See.</note></notes><segment><source>{text}</source></segment></unit>\n',
        None,
        [(r"(</notes>(?:(?!</unit>).)*WORD)", r"<note>{mark}</note>\1")],
    ),
    "tmx": Kind(
        lambda body: samples.tmx().replace("<body>", f"<body>{body}"),
        '<tu tuid="{look}"><tuv xml:lang="en"><seg>{text}</seg></tuv></tu>\n',
        None,
        [(r"(<tu [^>]*>)((?:(?!</tu>).)*WORD)", r"\1<note>{mark}</note>\2")],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("seed", range(int(os.environ.get("DOCWEFT_TEST_SEEDS", 3))))
def test_both_sides_work_around_the_words_is_kept(name, seed):
    chance, numbers = random.Random(seed), iter(range(100, 10**6))
    kind, format = KINDS[name], name.split()[0]

    def word():
        return "".join(chance.choice("bdfglmnprst") + chance.choice("aeiou") for _ in range(4))

    def unit():
        own = word()
        return {
            "key": own,
            "look": word(),
            "text": f"The {word()} {word()} {next(numbers)} {own} {word()} {word()}.",
        }

    def update():
        put("in", kind.build("".join(kind.unit.format(**one) for one in source)))
        return translate("in", "out", format=format)[1]

    source, marks, looks = [unit() for _ in range(9)], {}, set()
    update()
    for _ in range(3):
        for one in chance.sample([one for one in source if one["key"] not in marks.values()], 2):
            pattern, new = chance.choice(kind.revisions)
            marks[mark := word()] = one["key"]
            edit("out", kind.member, pattern.replace("WORD", f"(?<=[ >]){one['key']}"), new.format(mark=mark))
        for one in chance.sample(source, 3):
            one["text"] = re.sub(r"\d+", str(next(numbers)), one["text"])
        looks |= {one["look"] for one in source}
        chance.choice(source)["look"] = word()
        source.insert(chance.randrange(len(source)), source.pop(chance.randrange(len(source))))
        gone = source.pop(chance.randrange(len(source)))
        source.insert(chance.randint(0, len(source)), unit())
        said, text = update(), inside("out", kind.member)
        assert translations(format) == [in_french(one["text"]) for one in source]
        assert {look for look in looks if look in text} <= {one["look"] for one in source}
        assert all(one["look"] in text for one in source)
        for mark, key in list(marks.items()):
            if key == gone["key"]:  # a look goes with its words, but what a person wrote is at least shown
                assert mark in text or mark in said or "note" not in kind.revisions[0][1]
                del marks[mark]
            else:
                assert text.count(mark) == 1
                before, after = (text[: text.index(mark)], text[text.index(mark) :])
                others = "|".join(f" {one['key']}|>{one['key']}" for one in source)
                near = [*re.findall(others, before)[-1:], *re.findall(others, after)[:1]]
                assert key in [one[1:] for one in near]


def png(shade):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes([0, shade]))) + chunk(b"IEND", b"")
    )


def picture(shade):
    drawing = "http://schemas.openxmlformats.org/drawingml/2006"
    size = 'cx="914400" cy="914400"'
    return (
        f'<w:r><w:drawing><wp:inline xmlns:wp="{drawing}/wordprocessingDrawing"><wp:extent {size}/><wp:docPr id="{shade}" name="p"/>'
        f'<a:graphic xmlns:a="{drawing}/main"><a:graphicData uri="{drawing}/picture"><pic:pic xmlns:pic="{drawing}/picture">'
        f'<pic:nvPicPr><pic:cNvPr id="0" name="p"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip xmlns:r="{RELATION}" r:embed="p{shade}"/>'
        f'</pic:blipFill><pic:spPr><a:xfrm><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>'
    )


def paragraph(*runs, properties=""):
    runs = (one if one.startswith("<") else run(one) for one in runs)
    return f"<w:p>{f'<w:pPr>{properties}</w:pPr>' * bool(properties)}{''.join(runs)}</w:p>"


def row(*cells):
    return f"<w:tr>{''.join(f'<w:tc>{paragraph(one)}</w:tc>' for one in cells)}</w:tr>"


def attach(name, kind, id, target, data=None, type=None):
    """Adds a relation of the main part, with its target."""
    mode = ' TargetMode="External"' * (data is None)
    relation = f'<Relationship Id="{id}" Type="{RELATION}/{kind}" Target="{target}"{mode}/>'
    edit(name, "word/_rels/document.xml.rels", "(</Relationships>)", rf"{relation}\1")
    if data is not None:
        put(name, samples.zipped(members(name) | {f"word/{target}": data}))
        edit(
            name,
            "[Content_Types].xml",
            "(</Types>)",
            rf'<Override PartName="/word/{target}" ContentType="{type}"/>\1',
        )


def manual(version):
    """The second gains a heading, a picture, a link, a note, a list item and a row, and changes others."""
    is_new = version == 2
    call = '<w:r><w:footnoteReference w:id="{}"/></w:r>'.format
    item = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    link = f'<w:hyperlink xmlns:r="{RELATION}" r:id="site">{run("new site")}</w:hyperlink>'
    body = [
        paragraph("The shop has rules.", properties='<w:pStyle w:val="Title"/>' * is_new),
        *[paragraph("The ", link, " has more.", call(1)), paragraph(picture(20))] * is_new,
        paragraph(f"The van has {30 * version} days to come back. The key stays here.", call(1 + is_new)),
        paragraph("The ", run("red", "<w:b/>" * is_new), " door has a bell."),
        paragraph(picture(30 + version)),
        *[paragraph("The old offer has ended.")] * (not is_new),
        *(
            paragraph(f"The {one} has a lock.", properties=item)
            for one in ("gate", "shed", "safe")[: 1 + version]
        ),
        '<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="2000"/><w:gridCol w:w="2000"/></w:tblGrid>',
        row("The bus", str(5 * version)) + row("The tram", "7") * is_new + "</w:tbl>",
        paragraph("The end has come."),
        f'<w:sectPr><w:headerReference xmlns:r="{RELATION}" w:type="default" r:id="header"/></w:sectPr>',
    ]
    notes = [*["The site has maps."] * is_new, "The van has a note."]
    data = samples.docx(
        "".join(body),
        header=paragraph(f"The manual has version {version}"),
        footnotes='<w:footnote w:type="separator" w:id="-1"><w:p/></w:footnote><w:footnote w:type="continuationSeparator" w:id="0"><w:p/></w:footnote>'
        + each('<w:footnote w:id="{n}">{text}</w:footnote>', [("", paragraph(one)) for one in notes]),
        numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
        styles='<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>'
        + '<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:rPr><w:sz w:val="52"/></w:rPr></w:style>' * is_new,
    )  # fmt: skip
    put("in.docx", data)
    for shade in (30 + version, *[20] * is_new):
        attach("in.docx", "image", f"p{shade}", f"media/{shade}.png", png(shade), "image/png")
    attach("in.docx", "hyperlink", "site", "https://new.example/")


def comment(name, word):
    marks = '<w:commentRangeStart w:id="7"/><w:commentRangeEnd w:id="7"/><w:r><w:commentReference w:id="7"/></w:r>'
    edit(name, MAIN, f"({word}.*?</w:r>)", rf"\1{marks}")
    text = f'<w:comments {samples.W}><w:comment w:id="7" w:author="Marie">{paragraph("À revoir")}</w:comment></w:comments>'
    attach(name, "comments", "said", "comments.xml", text, f"{samples.WORD_TYPE}.comments+xml")


def through_libreoffice(name, suffix):
    command = ["soffice", f"-env:UserInstallation={Path('profile').resolve().as_uri()}", "--headless"]
    subprocess.run(
        [*command, "--convert-to", suffix, "--outdir", "saved", name],
        check=True,
        capture_output=True,
        timeout=300,
    )
    return Path("saved", name).with_suffix(f".{suffix}").read_bytes()


def shown_pictures(name):
    """Also checks that each part is well-formed, and that no reference leads nowhere."""
    parts = members(name)
    trees = {one: etree.fromstring(data) for one, data in parts.items() if one.endswith((".xml", ".rels"))}
    targets = {one.get("Id"): one.get("Target") for one in trees["word/_rels/document.xml.rels"]}
    found = [targets[id] for id in re.findall(r'r:(?:embed|id)="(\w+)"', parts[MAIN].decode())]
    return [parts[posixpath.join("word", one)] for one in found if one.endswith(".png")]


@pytest.mark.parametrize("is_saved_again", [False, pytest.param(True, marks=needs_libreoffice)])
@pytest.mark.parametrize("has_record", [True, False])
def test_a_word_file_takes_the_sources_new_parts_and_keeps_the_revisers(is_saved_again, has_record):
    manual(1)
    translate("in.docx", "first.docx" if not has_record else "out.docx")
    if not has_record:
        shutil.copy("first.docx", "out.docx")
        shutil.copy("in.docx", "old.docx")
    edit("out.docx", MAIN, "key stays here", "clé reste ici")
    edit(
        "out.docx",
        MAIN,
        r"(<w:p>)((?:(?!</w:p>).)*Le end.*?</w:p>)",
        rf'\1<w:pPr><w:jc w:val="center"/></w:pPr>\2{paragraph(picture(90))}',
    )
    attach("out.docx", "image", "p90", "media/mine.png", png(90), "image/png")
    comment("out.docx", "clé")
    if is_saved_again:
        put("out.docx", through_libreoffice("out.docx", "docx"))
    manual(2)
    assert translate("in.docx", "out.docx", previous=None if has_record else "old.docx")[1].count(
        "left out"
    ) == (not has_record)

    translate("in.docx", "anew.docx")
    for name in ("out", "anew"):
        shutil.copy(f"{name}.docx", "out" if name == "anew" else "kept")
    expected = [one.replace("key stays here", "clé reste ici") for one in translations("docx")]
    shutil.copy("kept", "out")
    assert list(dict.fromkeys(translations("docx"))) == expected
    assert shown_pictures("out.docx") == [png(20), png(32), png(90)]
    body = inside("out.docx", MAIN)
    assert re.search(rf"clé{SAME_PARAGRAPH}commentReference", body) and "À revoir" in inside(
        "out.docx", "word/comments.xml"
    )
    assert re.search(rf'"center"{SAME_PARAGRAPH}Le end', body) and re.search(
        rf'"Title"{SAME_PARAGRAPH}Le shop', body
    )
    assert "<w:b/>" in body and 'styleId="Title"' in inside("out.docx", "word/styles.xml")
    assert len(lists := re.findall(r'numId w:val="(\d+)"', body)) == 3 and len(set(lists)) == 1
    assert "https://new.example/" in inside("out.docx", "word/_rels/document.xml.rels")
    notes = inside("out.docx", "word/footnotes.xml")
    called = (
        re.search(f'w:id="{id}">.*?(Le [^<]*)', notes)[1]
        for id in re.findall(r'footnoteReference w:id="(\d+)', body)
    )
    assert list(called) == ["Le site compte maps.", "Le van compte a note."]
    if is_saved_again:
        assert b"Le tram" in through_libreoffice("out.docx", "fodt")


def test_a_comment_outlives_its_paragraph_and_a_true_conflict_is_refused():
    def source(*paragraphs):
        put("in.docx", samples.docx("".join(paragraphs) + paragraph("The end has come.")))

    source(paragraph("The shop has items."), paragraph("The van has four wheels."))
    translate("in.docx", "out.docx")
    comment("out.docx", "shop")
    edit("out.docx", MAIN, " wheels.</w:t></w:r>", " </w:t></w:r>" + run("roues.", "<w:i/>"))
    source(paragraph("The van has four wheels."))
    translate("in.docx", "out.docx")
    assert "commentReference" in inside("out.docx", MAIN) and "shop" not in inside("out.docx", MAIN)

    before = Path("out.docx").read_bytes()
    source(paragraph("The ", run("van", "<w:b/>"), " has four wheels."))
    with pytest.raises(InputError, match=r"new markup in “Le van compte four roues.*--source-layout"):
        translate("in.docx", "out.docx")
    assert Path("out.docx").read_bytes() == before
    translate("in.docx", "out.docx", source_layout=True)
    assert "<w:b/>" in inside("out.docx", MAIN) and "roues" in inside("out.docx", MAIN)


def test_a_revisers_own_note_table_and_tracked_change_stay():
    def source(days):
        put(
            "in.docx",
            samples.docx(
                paragraph(f"The van has {days} days.") + paragraph("The end has come."), footnotes=""
            ),
        )

    source(30)
    translate("in.docx", "out.docx")
    tracked = f'<w:ins w:id="1" w:author="Marie">{run(" ouvrés")}</w:ins>'
    edit(
        "out.docx",
        MAIN,
        "(come.*?)(</w:p>)",
        rf'\1{tracked}<w:r><w:footnoteReference w:id="4"/></w:r>\2<w:tbl>{row("Délai", "Voir")}</w:tbl>',
    )
    edit(
        "out.docx",
        "word/footnotes.xml",
        "(</w:footnotes>)",
        rf'<w:footnote w:id="4">{paragraph("Soit 30 nuits.")}</w:footnote>\1',
    )
    source(60)
    assert translate("in.docx", "out.docx")[1] == "kept, but it may be out of date; review “Soit 30 nuits.”"
    assert all(
        one in inside("out.docx", MAIN) for one in ("60 jours", tracked, "Délai", 'Reference w:id="1"')
    )
    assert re.search('w:id="1">.*Soit 30 nuits', inside("out.docx", "word/footnotes.xml"))


def test_split_and_merged_paragraphs_and_a_box_stay_while_their_source_does():
    texts = [
        "The van has four wheels. It has a big red horn.",
        "The shop has old items.",
        "The gate has a lock.",
    ]
    page = "<html><body>{}</body></html>".format
    put("a.html", page("".join(f"<p>{one}</p>" for one in (*texts, "It has 30 days."))))
    translate("a.html", "b.html")
    change("b.html", "wheels. ", "wheels.</p><p>")
    change("b.html", "objets.</p><p>", "objets. ")
    change("b.html", "<p>Il compte 30 jours.</p>", "<aside><h2>Il compte 30 jours.</h2></aside>")
    mine = got("b.html")
    for old, new in (("30", "60"), ("60", "90")):
        change("a.html", old, new)
        assert translate("a.html", "b.html")[1] == "" and got("b.html") == mine.replace("30", new)


def test_a_book_gains_a_chapter_and_each_side_keeps_its_files():
    chapters = ["<p>The shop has items.</p>", "<p>The van has wheels.</p>"]
    put("a.epub", samples.epub(*chapters, **{"book/a.css": "p{}", "book/b.css": "b{}"}))
    translate("a.epub", "b.epub")
    edit("b.epub", "book/text/part 1.xhtml", "wheels.</p>", 'roues.</p><img src="../mine.svg"/>')
    edit("b.epub", "book/content.opf", "</manifest>", '<item id="mine" href="mine.svg"/></manifest>')
    edit("b.epub", "book/content.opf", "</metadata>", "<dc:contributor>Marie</dc:contributor></metadata>")
    put(
        "b.epub",
        samples.zipped(members("b.epub") | {"book/mine.svg": "<svg/>", "book/a.css": "p{hyphens:auto}"}),
    )
    chapters.insert(1, "<p>The gate has a lock.</p>")
    put("a.epub", samples.epub(*chapters, **{"book/a.css": "p{}", "book/b.css": "b{color:red}"}))
    assert translate("a.epub", "b.epub")[1] == ""
    book = samples.unzipped(Path("b.epub").read_bytes())
    assert [book[f"book/{one}"] for one in ("mine.svg", "a.css", "b.css")] == [
        "<svg/>",
        "p{hyphens:auto}",
        "b{color:red}",
    ]
    assert "Le gate" in book["book/text/part 1.xhtml"] and "mine" not in book["book/text/part 1.xhtml"]
    assert 'roues.</p><img src="../mine.svg"/>' in book["book/text/part 2.xhtml"]
    assert all(one in book["book/content.opf"] for one in ("Marie", "mine.svg", "part%202", 'idref="c2"'))


@pytest.mark.parametrize("has_record", [True, False])
def test_a_units_review_stays_only_while_its_source_does(has_record):
    units = [("a", "The shop has items."), ("b", "The van has 30 days.")]

    def build():
        return samples.xliff1(each('<trans-unit id="{key}"><source>{text}</source></trans-unit>\n', units))

    put("a.xlf", build())
    translate("a.xlf", "b.xlf" if has_record else "first.xlf")
    mine = re.sub("<target .*?>", '<target state="signed-off">', got("b.xlf" if has_record else "first.xlf"))
    put(
        "b.xlf",
        mine.replace('"><source>', '" approved="yes"><source>').replace(
            "</target>", "</target><note>Vu</note>"
        ),
    )
    units[:] = [("c", units[0][1]), ("b", "The van has 60 days.")]
    put("a.xlf", build())
    translate("a.xlf", "b.xlf")
    kept, redone = re.findall("<trans-unit.*", got("b.xlf"))
    assert all(one in kept for one in ('id="c"', 'approved="yes"', "signed-off", "<note>Vu"))
    assert all(one in redone for one in ("60 jours", "needs-review", "<note>Vu")) and "approved" not in redone


def test_a_string_catalogue_keeps_comments_and_other_languages():
    strings = {"a": {"en": samples.unit("The shop")}, "b": {"en": samples.unit("It has 30 days")}}
    put("a.xcstrings", samples.xcstrings(strings))
    translate("a.xcstrings", "b.xcstrings")
    mine = json.loads(got("b.xcstrings"))
    for key, german in (("a", "Der Laden"), ("b", "30 Tage")):
        mine["strings"][key]["comment"] = "Vu"
        mine["strings"][key]["localizations"]["de"] = samples.unit(german)
    put("b.xcstrings", json.dumps(mine))
    change("a.xcstrings", "30", "60")
    assert "30 Tage" in translate("a.xcstrings", "b.xcstrings")[1]
    result = got("b.xcstrings")
    assert "Der Laden" in result and result.count("Vu") == 2 and "30" not in result
