"""A small file in every format, and the means to look inside one."""

# ruff: noqa: E501

import io
import json
import zipfile

from docweft.document import Edit, Span, Text
from docweft.formats import parse_bytes

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text, zipfile.ZIP_STORED if name == "mimetype" else None)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def run(words, properties=""):
    look = f"<w:rPr>{properties}</w:rPr>" if properties else ""
    return f'<w:r>{look}<w:t xml:space="preserve">{words}</w:t></w:r>'


def docx(body, **parts):
    """`parts` maps a kind of part, such as footnotes, to its content."""
    kinds = {"document": "document.main"} | {kind: kind for kind in parts}
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{WORD_TYPE}.{kind}+xml"/>'
        for name, kind in kinds.items()
    )

    def relations(targets):
        links = "".join(
            f'<Relationship Id="{kind}" Type="{RELATION}/{kind}" Target="{path}"/>'
            for kind, path in targets.items()
        )
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'

    roots = {"header": "hdr", "footer": "ftr"}
    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            f'<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
            "_rels/.rels": relations({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": relations({kind: f"{kind}.xml" for kind in parts}),
            "word/document.xml": f"{XML}<w:document {W}><w:body>{body}</w:body></w:document>",
            **{
                f"word/{kind}.xml": f"<w:{roots.get(kind, kind)} {W}>{text}</w:{roots.get(kind, kind)}>"
                for kind, text in parts.items()
            },
        }
    )


def epub(*chapters, **more):
    names = [f"text/part {number}.xhtml" for number in range(len(chapters))]
    items = [
        f'<item id="c{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(names)
    ]
    spine = "".join(f'<itemref idref="c{number}"/>' for number in range(len(chapters)))
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>',
            "book/content.opf": '<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>A short book</dc:title>'
            "<dc:creator>Ann Reed</dc:creator><dc:language>en-GB</dc:language></metadata>"
            f"<manifest>{''.join(reversed(items))}</manifest><spine>{spine}</spine></package>",
            **{
                f"book/{name}": f'{XML}<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>'
                for name, body in zip(names, chapters, strict=True)
            },
            **more,
        }
    )


def xliff1(units, languages='source-language="en-US" target-language="fr-CA"'):
    return (
        f'{XML}<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">\n'
        f'<file original="a" datatype="plaintext" {languages}><body>\n{units}\n</body></file></xliff>\n'
    )


def xliff2(units):
    return (
        f'{XML}<xliff version="2.1" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="fr">\n'
        f'<file id="f">\n{units}\n</file></xliff>\n'
    )


def tmx(*units):
    body = "\n".join(
        "<tu>"
        + "".join(f'<tuv xml:lang="{tag}"><seg>{words}</seg></tuv>' for tag, words in unit.items())
        + "</tu>"
        for unit in units
    )
    return f'{XML}<tmx version="1.4"><header srclang="en"/><body>\n{body}\n</body></tmx>\n'


def po(entries, language="fr", plurals="nplurals=2; plural=(n > 1);"):
    return (
        f'# A comment.\nmsgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        f'"Content-Type: text/plain; charset=UTF-8\\n"\n"Plural-Forms: {plurals}\\n"\n\n{entries}'
    )


def ass(*texts):
    head = "[Script Info]\nScriptType: v4.00+\n\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
    return head + "".join(
        f"Dialogue: 0,0:00:0{2 * n + 1}.00,0:00:0{2 * n + 2}.00,Default,,0,0,0,,{text}\n"
        for n, text in enumerate(texts)
    )


def unit(words, state="translated"):
    return {"stringUnit": {"state": state, "value": words}}


def xcstrings(entries):
    """`entries` maps a key to its localisations."""
    strings = {key: {"localizations": each} if each else {} for key, each in entries.items()}
    catalogue = {"sourceLanguage": "en", "strings": strings, "version": "1.0"}
    return json.dumps(catalogue, indent=2, separators=(",", " : "), ensure_ascii=False) + "\n"


# In each, the last two segments say the same, on the side that `fix` changes.
FIRST, LAST = "The café has a red driver on the disk.", "Tom & Ann left."
_BOLD = "The café has a {}red{} driver on the disk."
_ESCAPED = "Tom &amp; Ann left."
SAMPLES = {
    "text": f"A title\n\nThe café has a red driver\non the disk.\n\n- {LAST}\n",
    "lines": f"A title\n\n{FIRST}\n  {LAST}\n",
    "markdown": f"# A title\n\n```\ncode\n```\n\n> The café has a **red** driver\n> on the disk.\n\n1. {LAST}\n",
    "markdown site": f"---\ntitle: A title\n---\n:::tip Mind\n{{{{< note >}}}}\n\n=== \"A tab\"\n\n    The café has a [red](a){{ .b }} driver\n    on the disk.\n\n: {LAST}\n",
    "markdown front matter": f"---\ntitle: {FIRST}\ndescription: '{LAST}'\n---\n",
    "markdown toml": f"+++\ntitle = \"{FIRST}\"\ndescription = '{LAST}'\n+++\n",
    "mdx": f"import A from 'a';\n\n<A label=\"A title\" b={{{{c: 1}}}}>\n    The café has a <B>red</B> driver\n    on the disk.\n</A>\n\n{{/* a */}}\n\n{LAST}\n",
    "html": f"<!DOCTYPE html>\n<html><head><meta charset=utf-8><title>A title</title></head>\n<p>{_BOLD.format('<b>', '</b>')}\n<p>{_ESCAPED}\n",
    "xhtml": f"{XML}<html><body>\n<p>{_BOLD.format('<b>', '</b>')}</p>\n<p>{_ESCAPED}</p></body></html>\n",
    "epub": epub(f"<p>{_BOLD.format('<b>', '</b>')}</p>", f"<p>{_ESCAPED}</p>"),
    "docx": docx(f"<w:p>{run('The café has a ')}{run('red', '<w:b/>')}{run(' dri')}{run('ver on the disk.')}</w:p><w:p>{run(_ESCAPED)}</w:p>"),
    "xliff": xliff1(
        '<trans-unit id="1"><source>One <g id="1">red</g> thing.</source>\n<target>'
        + _BOLD.format('<g id="1">', "</g>")
        + f'</target></trans-unit>\n<trans-unit id="2"><source>Two.</source><target>{_ESCAPED}</target></trans-unit>'
    ),
    "xliff 2": xliff2(
        '<unit id="1"><segment><source>One <pc id="1">red</pc> thing.</source>\n<target>'
        + _BOLD.format('<pc id="1">', "</pc>")
        + f"</target></segment>\n<segment><source>Two.</source><target>{_ESCAPED}</target></segment></unit>"
    ),
    "tmx": tmx(
        {"en": 'One <hi x="1">red</hi> thing.', "fr": _BOLD.format('<hi x="1">', "</hi>")}, {"en": "Two.", "fr": _ESCAPED}
    ),
    "po": po(f'msgid "One red thing."\nmsgstr ""\n"The café has a red dri"\n"ver on the disk."\n\nmsgid "Two."\nmsgstr "{LAST}"\n'),
    "srt": f"1\n00:00:01,000 --> 00:00:02,000\nThe café has a <i>red</i> driver\non the disk.\n\n2\n00:00:03,000 --> 00:00:04,000\n{LAST}\n",
    "vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\nThe café has a <i>red</i> driver\non the disk.\n\n00:03.000 --> 00:04.000\n{_ESCAPED}\n",
    "ass": ass("The café has a {\\i1}red{\\i0} driver\\Non the disk.", LAST),
    "json": f'{{\n  "link": "https://example.org",\n  "shop": {{"first": "{FIRST}",\n    "last": "{LAST}"}}\n}}\n',
    "arb": f'{{"@@locale": "en",\n"first": "{FIRST}",\n"@first": {{"description": "A note"}},\n"last": "{LAST}"}}\n',
    "yaml": f"en:\n  size: 3\n  shop:\n  - >\n    The café has a red driver\n    on the disk.\n  last: {LAST}\n",
    "yaml quoted": f"# A note\nfirst: \"The café has a red driver\n  on the disk.\"\nlast: ['{LAST}']\n",
    "android": f'{XML}<resources>\n<string name="a">{_BOLD.format("<b>", "</b>")}</string>\n<string name="b">{_ESCAPED}</string>\n</resources>\n',
    "android cdata": f'{XML}<resources>\n<string name="a">"{FIRST}"</string>\n<string name="b"><![CDATA[{LAST}]]></string>\n</resources>\n',
    "strings": f'/* A note */\n"first" = "{FIRST}";\nlast = "{LAST}"; // another\n',
    "xcstrings": xcstrings({"Seen before": {"fr": unit("Déjà vu à côté de l’hôtel, en été")}, "One red thing.": {"fr": unit(FIRST)}, "two": {"en": unit("Two."), "fr": unit(LAST)}}),
    "properties": f"# A note\nfirst = The café has a red dri\\\n  ver on the disk.\nlast:{LAST}\n",
    "sgml": f'<srcset setid="t" srclang="en">\n<doc docid="d">\n<seg id="1"> {FIRST} </seg>\n<seg id="2">{LAST}</seg>\n</doc>\n</srcset>\n',
    "wmt": f'{XML}<dataset><doc id="d">\n<src lang="en"><p><seg id="1">{FIRST}</seg>\n<seg id="2">{_ESCAPED}</seg></p></src>\n</doc></dataset>\n',
    "nist": f'{XML}<mteval><srcset srclang="en"><doc docid="d">\n<seg id="1">{FIRST}</seg>\n<seg id="2">{_ESCAPED}</seg></doc></srcset></mteval>\n',
}  # fmt: skip


def read(format, source, /, **request):
    return parse_bytes(
        source.encode() if isinstance(source, str) else source, "sample", format.split()[0], **request
    )


def segments(file):
    return [segment for document in file.documents for segment in document.segments]


def texts(file):
    return [segment.text.plain for segment in segments(file)]


def editable(file, segment):
    return (segment.translation or Text("")) if file.bilingual else segment.text


def shown(text):
    """The text with its codes written in: ‹a pair›, ¦ for a mark and ⟦an atom⟧."""
    out, position = "", 0
    for code in text.codes:
        atom = f"⟦{code.span.of(text.plain)}⟧"
        out += (
            text.plain[position : code.span.start]
            + {"open": "‹", "close": "›", "mark": "¦", "atom": atom}[code.kind]
        )
        position = code.span.end
    return out + text.plain[position:]


def swapped(text):
    """A stand-in translation, in which every code stays where it is."""
    kept = {offset for code in text.codes for offset in range(*code.span)}
    letters = (
        c if offset in kept or not c.isascii() else c.swapcase() for offset, c in enumerate(text.plain)
    )
    return Text("".join(letters), text.codes)


def translated(file, change=swapped, language="fr"):
    return file.translated({segment: change(segment.text) for segment in segments(file)}, language)


def replaced(file, old, new, **options):
    """The file with the first `old` of each segment edited to `new`."""
    starts = {segment: editable(file, segment).plain.find(old) for segment in segments(file)}
    edits = {segment: [Edit(Span(at, at + len(old)), new)] for segment, at in starts.items() if at >= 0}
    assert edits
    return file.edited(edits, **options)
