"""What reading and writing cost in each format, and whether the public samples go through.

    python -m benchmarks.formats scale     CPU seconds and memory on a 300-page book and one ten times as long
    python -m benchmarks.formats share     their share of a translate run with t5-small
    python -m benchmarks.formats samples   every file in ../shared/data/formats through `--engine cmd:cat`

The book is newstest2011's English, a sentence to a paragraph, each with a bold word if the format can.
`scale` also times translate-toolkit, python-docx and pysrt, where installed, on the same file.
"""

import html
import io
import json
import logging
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from benchmarks import corpora
from docweft.document import Text
from docweft.formats import format_of, parse_bytes, read_file
from tests.formats import samples

FORMATS = (
    "text",
    "lines",
    "markdown",
    "html",
    "epub",
    "docx",
    "xliff",
    "tmx",
    "po",
    "srt",
    "vtt",
    "sgml",
    "wmt",
    "mdx",
    "ass",
    "json",
    "yaml",
    "android",
    "strings",
    "xcstrings",
    "properties",
)


def book(format, lines):
    def each(form, opening="", closing="", escape=html.escape, join="\n".join):
        thirds = ([escape(part) for part in [*line.split(" ", 2), "", ""][:3]] for line in lines)
        return join(
            form.format(
                f"{a} {opening}{b or 'it'}{closing} {c}",
                n=n,
                time=f"{n // 1200:02}:{n // 20 % 60:02}:{n % 20 * 3:02}",
            )
            for n, (a, b, c) in enumerate(thirds)
        )

    def chapters(paragraphs):
        paragraphs = list(paragraphs)
        return ["".join(paragraphs[start : start + 100]) for start in range(0, len(paragraphs), 100)]

    def quoted(words):
        return json.dumps(words, ensure_ascii=False)[1:-1]

    word = '<w:r><w:t xml:space="preserve">'
    made = {
        "text": lambda: "\n\n".join(textwrap.fill(line, 72) for line in lines),
        "lines": lambda: "\n".join(lines),
        "markdown": lambda: each("{}\n", "**", "**", escape=str),
        "html": lambda: each("<p>{}</p>", "<b>", "</b>"),
        "epub": lambda: samples.epub(*each("<p>{}</p>", "<b>", "</b>", join=chapters)),
        "docx": lambda: samples.docx(
            each(
                f"<w:p>{word}{{}}</w:t></w:r></w:p>",
                "</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>",
                f"</w:t></w:r>{word}",
            )
        ),
        "xliff": lambda: samples.xliff1(
            each('<trans-unit id="{n}"><source>{}</source></trans-unit>', '<g id="1">', "</g>")
        ),
        "tmx": lambda: samples.tmx(*({"en": words} for words in each("{}", "<hi>", "</hi>", join=list))),
        "po": lambda: samples.po(
            each(
                'msgctxt "{n}"\nmsgid "{}"\nmsgstr ""\n',
                escape=quoted,
            )
        ),
        "srt": lambda: each("{n}\n{time},000 --> {time},900\n{}\n", "<i>", "</i>", escape=str),
        "vtt": lambda: "WEBVTT\n\n" + each("{time}.000 --> {time}.900\n{}\n", "<i>", "</i>"),
        "sgml": lambda: '<srcset><doc docid="d">' + each('<seg id="{n}">{}</seg>') + "</doc></srcset>",
        "wmt": lambda: (
            '<dataset><doc id="d"><src lang="en">' + each('<seg id="{n}">{}</seg>') + "</src></doc></dataset>"
        ),
        "mdx": lambda: each("{}\n", "<Term>", "</Term>"),
        "ass": lambda: (
            samples.ass()
            + each("Dialogue: 0,{time}.00,{time}.90,,,0,0,0,,{}", "{\\i1}", "{\\i0}", escape=str)
        ),
        "json": lambda: "{" + each('"k{n}": "{}"', escape=quoted, join=",\n".join) + "}",
        "yaml": lambda: "en:\n" + each('  k{n}: "{}"', escape=quoted),
        "android": lambda: (
            "<resources>"
            + each(
                '<string name="k{n}">{}</string>',
                "<b>",
                "</b>",
                escape=lambda words: html.escape(quoted(words), False).replace("'", "\\'"),
            )
            + "</resources>"
        ),
        "strings": lambda: each('"k{n}" = "{}";', escape=quoted),
        "xcstrings": lambda: samples.xcstrings(
            {f"k{n}": {"en": samples.unit(line)} for n, line in enumerate(lines)}
        ),
        "properties": lambda: each("k{n}={}", escape=str),
    }[format]()
    return made.encode() if isinstance(made, str) else made


def read_and_write(data, format):
    """CPU seconds to read a file, and to write it with every segment changed."""
    start = time.process_time()
    file = parse_bytes(data, "book", format, target="fr")
    read = time.process_time() - start
    changed = {
        each: Text(each.text.plain.replace("e", "é"), each.text.codes) for each in samples.segments(file)
    }
    start = time.process_time()
    file.translated(changed, "fr")
    return read, time.process_time() - start


def peer_seconds(data, format):
    """Loading, reading and setting each text, and saving. Inline markup is not kept."""
    try:
        import docx
        import pysrt
        from translate.storage import po, tmx, xliff
    except ImportError:
        return None
    start = time.process_time()
    if store := {"po": po.pofile, "tmx": tmx.tmxfile, "xliff": xliff.xlifffile}.get(format):
        file = store.parsestring(data)
        for unit in file.units:
            unit.target = unit.source or unit.target
        bytes(file)
    elif format == "docx":
        file = docx.Document(io.BytesIO(data))
        for paragraph in file.paragraphs:
            paragraph.text = paragraph.text
        file.save(io.BytesIO())
    elif format == "srt":
        pysrt.from_string(data.decode()).write_into(io.StringIO())
    else:
        return None
    return time.process_time() - start


def measure(format, times):
    lines = corpora.lines("newstest2011", "en")
    read_and_write(book(format, lines[:9]), format)
    data = book(format, lines * int(times))
    read, write = read_and_write(data, format)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    peer = peer_seconds(data, format) if times == "1" else None
    print(
        f"x{times}: read {read:.2f} s, write {write:.2f} s, {megabytes} MB",
        f"(peer {peer:.2f} s)" if peer else "",
        end="  ",
    )


def scale(*formats):
    for format in formats or FORMATS:
        print(f"{format:11}", end="", flush=True)
        for times in ("1", "10"):
            subprocess.run([sys.executable, "-m", "benchmarks.formats", "measure", format, times], check=True)
        print()


def share(*formats):
    """Models are loaded beforehand, which makes the run shorter and the share larger."""
    from docweft.api.translating import InMemory, translate

    lines, options = (
        corpora.lines("newstest2011", "en")[:40],
        {"target_language": "fr", "engine": "google-t5/t5-small"},
    )
    translate(InMemory(book("html", lines[:3])), format="html", **options)
    for format in formats or FORMATS:
        data = book(format, lines)
        start = time.process_time()
        translate(InMemory(data), format=format, **options)
        whole = time.process_time() - start
        print(f"{format:11}{sum(read_and_write(data, format)) / whole:.2%} of {whole:.1f} CPU seconds")


def through_cat():
    from docweft.api.translating import translate

    paths = sorted(path for path in (corpora.DATA / "formats").glob("*/*") if format_of(path.name))
    passed = 0
    with tempfile.TemporaryDirectory() as folder:
        for path in paths:
            before, output = read_file(path), Path(folder) / path.name
            target = before.translation_language or "fr"
            languages = {"source_language": before.language or "en", "target_language": target}
            translate(path, **languages, engine="cmd:cat", output=output, fresh=True)
            after = samples.segments(read_file(output, target=target))
            is_filled = not before.bilingual or not any(each.awaits_translation for each in after)
            changed = sum(
                a.text.plain != b.text.plain for a, b in zip(samples.segments(before), after, strict=True)
            )
            passed += is_filled
            print(
                f"{path.name}: {len(after)} segments, {changed} reworded{'' if is_filled else ', NOT FILLED'}"
            )
    print(f"{passed} of {len(paths)} went through")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    {"scale": scale, "share": share, "samples": through_cat, "measure": measure}[sys.argv[1]](*sys.argv[2:])
