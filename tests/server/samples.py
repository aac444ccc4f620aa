"""A small faulty translation in each format: a wrong article, a lost tag, and something left out."""

import json
from io import BytesIO
from zipfile import ZipFile

from docweft.formats import parse_bytes, segments_of
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.paired import PairedResources

UNITS = [
    ("Press the <red> button. It stops the motor.", "Appuyez sur le bouton <rouge>. Il arrête le moteur."),
    ("The <house> is old.", "Le maison est vieille."),
    ("Our team answers all your questions about the garden from Monday to Friday.", ""),
    (
        "We sell bread, milk and cheese in the village.",
        "Nous vendons du <pain>, du lait et du fromage au village.",
    ),
    ("Close the window.", "Fermez le fenêtre."),
]


def tagged(opening, closing):
    return [
        [text.replace(">", "\0").replace("<", opening).replace("\0", closing) for text in unit]
        for unit in UNITS
    ]


def two_files(name, units, write):
    """`write` gets the number and the text of each unit that the side has."""
    sides = (write([(at, unit[side]) for at, unit in enumerate(units) if unit[side]]) for side in (0, 1))
    return {field: (name, data) for field, data in zip(("file", "translation"), sides, strict=True)}


def each(name, tags, unit, whole="{}"):
    return two_files(
        name, tagged(*tags), lambda texts: whole.replace("{}", "".join(unit.format(*one) for one in texts))
    )


def bilingual(name, tags, unit, whole):
    units = "".join(unit.format(at, *texts) for at, texts in enumerate(tagged(*tags)))
    return {"file": (name, whole.replace("{}", units))}


def zipped(files, member, others):
    def archive(text):
        with ZipFile(buffer := BytesIO(), "w") as file:
            for name, content in (others | {member: text}).items():
                file.writestr(name, content)
        return buffer.getvalue()

    return {field: (name, archive(text)) for field, (name, text) in files.items()}


def catalogue():
    def entry(texts):
        units = ({"stringUnit": {"state": "translated", "value": text}} for text in texts if text)
        return {"localizations": dict(zip(("en", "fr"), units, strict=False))}

    strings = {f"k{at}": entry(texts) for at, texts in enumerate(tagged("", ""))}
    return {
        "file": ("a.xcstrings", json.dumps({"sourceLanguage": "en", "strings": strings, "version": "1.0"}))
    }


BOLD, RUN = ("<b>", "</b>"), '<w:t xml:space="preserve">'
TIMES = "00:00:0{0}.000 --> 00:00:0{0}.900\n{1}\n\n"
WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>{}</w:body></w:document>'
BOOK = {
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="a.opf"/></rootfiles></container>',
    "a.opf": '<package><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
    "</manifest></package>",
}
SAMPLES = {
    "text": each("a.txt", ("", ""), "{1}\n\n"),
    "markdown": each("a.md", ("[", "](https://example.org)"), "{1}\n\n"),
    "markdown list": each("a.md", ("**", "**"), "- {1}\n"),
    "html": each("a.html", BOLD, "<p>{1}</p>\n", "<html><body>{}</body></html>"),
    "epub": zipped(each("a.epub", BOLD, "<p>{1}</p>", "<html><body>{}</body></html>"), "a.xhtml", BOOK),
    "docx": zipped(
        each(
            "a.docx",
            (f"</w:t></w:r><w:r><w:rPr><w:b/></w:rPr>{RUN}", f"</w:t></w:r><w:r>{RUN}"),
            f"<w:p><w:r>{RUN}{{1}}</w:t></w:r></w:p>",
            WORD,
        ),
        "word/document.xml",
        {"[Content_Types].xml": "<Types/>"},
    ),
    "srt": each("a.srt", ("<i>", "</i>"), "{0}\n" + TIMES.replace(".", ",")),
    "vtt": each("a.vtt", ("<i>", "</i>"), TIMES, "WEBVTT\n\n{}"),
    "ass": each(
        "a.ass",
        ("{\\i1}", "{\\i0}"),
        "Dialogue: 0,0:00:0{0}.00,0:00:0{0}.90,Default,{1}\n",
        "[Script Info]\n\n[Events]\nFormat: Layer, Start, End, Style, Text\n{}",
    ),
    "po": bilingual(
        "a.po", BOLD, '\n#, fuzzy\nmsgid "{1}"\nmsgstr "{2}"\n', 'msgid ""\nmsgstr "Language: fr\\n"\n{}'
    ),
    "xliff 1.2": bilingual(
        "a.xlf",
        ('<g id="1">', "</g>"),
        '<trans-unit id="{0}"><source>{1}</source><target>{2}</target></trans-unit>\n',
        '<xliff version="1.2"><file source-language="en" target-language="fr"><body>{}</body></file></xliff>',
    ),
    "xliff 2": bilingual(
        "a.xlf",
        ('<pc id="1">', "</pc>"),
        '<unit id="{0}"><segment><source>{1}</source><target>{2}</target></segment></unit>\n',
        '<xliff version="2.0" srcLang="en" trgLang="fr"><file id="f">{}</file></xliff>',
    ),
    "tmx": bilingual(
        "a.tmx",
        ('<bpt i="1">&lt;b&gt;</bpt>', '<ept i="1">&lt;/b&gt;</ept>'),
        '<tu><tuv xml:lang="en"><seg>{1}</seg></tuv><tuv xml:lang="fr"><seg>{2}</seg></tuv></tu>\n',
        '<tmx version="1.4"><header srclang="en"/><body>{}</body></tmx>',
    ),
    "json": each("a.json", BOLD, '  "k{0}": "{1}",\n', '{\n{}  "n": 1\n}'),
    "yaml": each("a.yml", ("", ""), "k{0}: {1}\n"),
    "android": each("a.xml", BOLD, '  <string name="k{0}">{1}</string>\n', "<resources>\n{}</resources>"),
    "strings": each("a.strings", ("", ""), '"k{0}" = "{1}";\n'),
    "properties": each("a.properties", ("", ""), "k{0}={1}\n"),
    "xcstrings": catalogue(),
}
SIGNS = {"open": "‹", "close": "›"}


def with_pairs(text, tags):
    """`tags` are (offset, kind)."""
    for at, kind in reversed(tags):
        text = text[:at] + SIGNS.get(kind, "") + text[at:]
    return text


def read_again(files, data):
    """A download's translation, with a sign for each half of a pair of tags."""
    name, source = files["file"]
    file = parse_bytes(data, name, source="en", target="fr", side="translation")
    if isinstance(file, ResourceFile):
        file = PairedResources(parse_bytes(source.encode(), name), file, "fr")
    texts = (one.translation if file.bilingual else one.text for one in segments_of(file))
    signed = (
        with_pairs(one.plain, [(code.span.start, code.kind) for code in one.codes]) for one in texts if one
    )
    return " ".join(filter(None, signed))


def as_shown(rows):
    signed = (with_pairs(row["target"], [(one["at"], one["kind"]) for one in row["tokens"]]) for row in rows)
    return " ".join(filter(None, signed))
