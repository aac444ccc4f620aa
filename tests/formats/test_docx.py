import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from docweft.document import Span, Text
from tests.formats.samples import docx, read, replaced, run, segments, shown, texts, translated, unzipped

BOLD = "<w:b/>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


def body_of(data):
    return unzipped(data)["word/document.xml"]


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (
            run("A ") + run("re", BOLD) + "<w:proofErr/>" + run("d", BOLD + "<w:noProof/>") + run(" car"),
            "A ‹red› car",
        ),
        (run("No ") + run("change", '<w:rFonts w:eastAsia="Song" w:hint="eastAsia"/>'), "No change"),
        (run("All ", BOLD) + run("bold", BOLD), "All bold"),
        (run("Mostly bold text", BOLD) + run(" not"), "‹Mostly bold text› not"),
        (
            run("See ") + f'<w:hyperlink w:anchor="a">{run("this ")}{run("page", BOLD)}</w:hyperlink>',
            "See ‹this ‹page››",
        ),
        (
            run("Page ") + field("PAGE", "3") + run(" or ") + field(' HYPERLINK "u"', "here"),
            "Page ⟦3⟧ or ‹here›",
        ),
        (run("Cars") + '<w:r><w:footnoteReference w:id="1"/><w:tab/><w:t>go</w:t></w:r>', "Cars¦¦ go"),
        (run("Cars") + run("12", '<w:vertAlign w:val="superscript"/>') + run(" go"), "Cars¦ go"),
        (run("Run ") + run("ls", '<w:rStyle w:val="VerbatimChar"/>') * 2, "Run ⟦lsls⟧"),
        (
            f"<w:del><w:r><w:delText>Old</w:delText></w:r></w:del><w:ins>{run('New')}</w:ins>" + run(" text"),
            "¦‹New› text",
        ),
    ],
)
def test_a_paragraph_is_one_text(runs, expected):
    file = read("docx", docx(f"<w:p>{runs}</w:p>"))
    assert [shown(segment.text) for segment in segments(file)] == [expected]
    output = translated(file, lambda text: Text(text.plain.replace("e", "é"), text.codes))
    assert [shown(segment.text) for segment in segments(read("docx", output))] == [expected.replace("e", "é")]


def test_formatting_moves_with_its_code():
    file = read(
        "docx", docx(f"<w:p><w:pPr><w:keepNext/></w:pPr>{run('A ')}{run('red', BOLD)}{run(' car')}</w:p>")
    )

    def moved(text):
        codes = (replace(code, span=Span(at, at)) for code, at in zip(text.codes, (9, 14), strict=True))
        return Text("Une auto rouge", tuple(codes))

    expected = f"<w:p><w:pPr><w:keepNext/></w:pPr>{run('Une auto ')}{run('rouge', BOLD)}</w:p>"
    assert expected in body_of(translated(file, moved))


def test_tables_notes_headers_boxes_and_alt_text_are_translated_but_not_code():
    def paragraph(words):
        return f"<w:p>{run(words)}</w:p>"

    box = f"<w:txbxContent>{paragraph('Box')}</w:txbxContent>"
    both = f'<Choice><docPr descr="Map"/>{box}</Choice><Fallback>{box}</Fallback>'
    both = f"<AlternateContent>{both}</AlternateContent>"
    body = f"<w:tbl><w:tr><w:tc>{paragraph('Cell')}</w:tc></w:tr></w:tbl>"
    body += f"<w:p>{run('Text')}<w:r>{both}</w:r></w:p>"
    body += f'<w:p><w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>{run("print")}</w:p>'
    file = read(
        "docx",
        docx(body, header=paragraph("Head"), footnotes=f"<w:footnote>{paragraph('Note')}</w:footnote>"),
    )
    assert texts(file) == ["Cell", "Text", "Map", "Box", "Note", "Head"]
    output = translated(file)
    assert texts(read("docx", output)) == ["cELL", "tEXT", "mAP", "bOX", "nOTE", "hEAD"]
    assert body_of(output).count("bOX") == body_of(replaced(file, "Box", "Bin")).count("Bin") == 2


def test_the_language_is_read_and_set():
    styles = '<w:docDefaults><w:rPr><w:lang w:val="de-DE"/></w:rPr></w:docDefaults>'
    assert read("docx", docx(f"<w:p>{run('Text')}</w:p>", styles=styles)).language == "de"
    file = read("docx", docx("<w:p>" + run("Text", '<w:lang w:val="en-GB"/>') + "</w:p>", styles=styles))
    assert file.language == "en"
    assert re.findall('lang w:val="(.*?)"', "".join(unzipped(translated(file)).values())) == ["fr-FR"] * 2


@pytest.mark.parametrize("wrapper", ["{}", '<w:ins w:id="7" w:author="Ann">{}</w:ins>'])
def test_tracked_changes_can_be_accepted_or_rejected(wrapper):
    file = read("docx", docx("<w:p>" + wrapper.format(run("Voici le conducteur rouge.", BOLD)) + "</w:p>"))
    output = replaced(file, "le conducteur", "la <pile>", tracked=True)
    assert texts(read("docx", output)) == ["Voici la <pile> rouge."]
    body = body_of(output)
    rejected = re.sub(r'<w:ins w:id="\d+" w:author="docweft">.*?</w:ins>', "", body)
    assert re.sub("<.*?>", "", rejected).strip() == "Voici le conducteur rouge."
    assert body.count("<w:r>") == body.count(BOLD)
    ids = re.findall(r'w:id="(\d+)"', body)
    assert len(ids) == len(set(ids))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_the_results(tmp_path):
    file = read(
        "docx", docx(f"<w:p>{run('A ')}{run('red', BOLD)}{run(' car on page ')}{field('PAGE', '1')}</w:p>")
    )
    (tmp_path / "translated.docx").write_bytes(translated(file))
    (tmp_path / "tracked.docx").write_bytes(replaced(file, "car", "bus", tracked=True))
    (tmp_path / "hebrew.docx").write_bytes(file.translated({segments(file)[0]: Text("שלום")}, "he"))
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", "fodt", "translated.docx", "tracked.docx", "hebrew.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    bodies = [
        (tmp_path / f"{name}.fodt").read_text("utf-8").split("<office:body>")[1]
        for name in ("translated", "tracked")
    ]
    assert re.sub("<.*?>", "", bodies[0], flags=re.DOTALL).split() == ["a", "RED", "CAR", "ON", "PAGE", "1"]
    assert re.search(r"(?s)<text:deletion>.*docweft.*<text:insertion>.*docweft", bodies[1])
    assert re.search(r"<text:change-start[^>]*>bus<text:change-end", bodies[1])
    assert 'writing-mode="rl-tb"' in (tmp_path / "hebrew.fodt").read_text("utf-8")


def test_paragraphs_and_runs_take_the_direction_of_their_language():
    look = '<w:pPr><w:pStyle w:val="a"/><w:jc w:val="left"/></w:pPr>'
    file = read("docx", docx(f"<w:p>{look}{run('Open Word now.', BOLD)}</w:p><w:p>{run('12')}</w:p><w:p/>"))
    output = file.translated({segments(file)[0]: Text("افتح Word الآن.")}, "ar")
    body = body_of(output)
    assert '<w:pStyle w:val="a"/><w:bidi/><w:jc' in body and "<w:p><w:pPr><w:bidi/></w:pPr><w:r>" in body
    leftward = "<w:b/><w:bCs/><w:rtl/>"
    assert re.findall("<w:rPr>(.*?)</w:rPr>", body) == [leftward, BOLD, leftward]
    back = body_of(translated(read("docx", output), lambda _: Text("Open it."), "en"))
    assert back.count('<w:bidi w:val="0"/>') == 2 and "<w:rtl" not in back
    assert "bidi" not in body_of(translated(file))
