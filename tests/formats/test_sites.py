"""The pages of documentation sites."""

# ruff: noqa: E501

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from docweft.document import Edit, Span, Text
from docweft.errors import InputError
from docweft.formats import read_file
from docweft.formats.markdown.file import link_pages
from tests.formats.samples import read, replaced, segments, shown, swapped, translated

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        # Front matter
        ("---\ntitle: One\ntags: [a]\nmenu:\n  title: Kept\ndescription: >-\n  Two\n  lines\n---", ["One", "Two lines"]),
        ("+++\ntitle = 'One'\nslug = \"kept\"\n[menu]\ntitle = 'Kept'\n+++", ["One"]),
        ('{\n"title": "One",\n"slug": "kept"\n}\n\nTwo', ["One", "Two"]),
        # Docusaurus
        ("import A from 'a';\nexport const b = {\n\n  c: 1};\n\n<A>\n    Text\n</A>", ["Text"]),
        ("import duties are due\n\nexport the file", ["import duties are due", "export the file"]),
        ("## One {#a}\n\n## Two {/* #b */}", ["One", "Two"]),
        (":::warning Be *careful*\nText\n:::\n\n:::tip[Save time]{.a}\n\n:::", ["Be ‹careful›", "Text", "Save time"]),
        ('<Tabs>\n<TabItem value="a" label="First">One</TabItem>\n<TabItem value="b">Two</TabItem>\n</Tabs>', ["‹One›", "First", "‹Two›"]),
        # MkDocs
        ('??? tip inline "Head"\n\n\n    Body\n\n=== "Tab"\n    Text\n\n        code', ["Head", "Body", "Tab", "Text"]),
        ("/// details | Summary\n    type: note\n\nText\n///", ["Summary", "Text"]),
        ('--8<-- "a b.md"\n\n--8<--\nc.md\n--8<--\n\n::: a.b\n  options:\n    c: true\n\n[TOC]', []),
        ("Press ++ctrl+c++ to stop. :material-check: It is ==very fast==.", ["Press ⟦++ctrl+c++⟧ to stop. ¦It is ‹very fast›."]),
        ("[Get it](a){ .b } ![Map](c){ align=left }\n\n*[CPU]: main chip", ["‹Get it›¦", "Map", "main chip"]),
        ('<figure markdown="span">\n![Map](a)\n<figcaption>A *map*</figcaption>\n</figure>', ["Map", "A *map*"]),
        ("Term\n\n:   One\n\n    Two", ["Term", "One", "Two"]),
        ("[One][a], [two][b.c] and [d.e][]\n\n[a]: javascript:go(1)\n[f]: my file.md", ["‹One›, ‹two› and ⟦d.e⟧"]),
        # Hugo and Jekyll
        ('{{< figure src="a b.png" caption="A house" >}}\n{{% note %}}\nText\n{{% /note %}}', ["A house", "Text"]),
        ("{{< highlight py >}}\nfor a in b:\n\n    c\n{{< /highlight >}}\nText", ["Text"]),
        ("{% highlight ruby %}\nif a\n{% endhighlight %}\n{% comment %}\nNo\n{% endcomment %}", []),
        ('[One]({{< ref "a b.md" >}}) and [two]({{ site.url }}/b)\n\n[c]: {{ site.url }}/c', ["‹One› and ‹two›"]),
        ("{{ site.name }} is {% if a %}open{% else %}shut{% endif %}.", ["⟦{{ site.name }}⟧ is ¦open¦shut¦."]),
        ('Use {{< param "a" >}} or {{< b >}}this{{< /b >}}.', ['Use ⟦{{< param "a" >}}⟧ or ‹this›.']),
        (r"Let \\( \pi \\) be \(x^2\) \(so\)", [r"Let ⟦\\( \pi \\)⟧ be ⟦\(x^2\)⟧ (so)"]),
        # Obsidian
        ("> [!warning]- Keep it\n> Text ^a1", ["Keep it", "Text¦"]),
        ("See [[Garden plan]], [[Home|the start]] and ![[a b.png]] %%no%% #to/do", ["See ⟦Garden plan⟧, ‹the start› and ¦¦⟦#to/do⟧"]),
        ("From 5%% to 9%%, a == b, C++ and C++", ["From 5%% to 9%%, a == b, C++ and C++"]),
    ],
)  # fmt: skip
def test_what_is_read_in_markdown(source, expected):
    file = read("markdown", source)
    assert [shown(segment.text) for segment in segments(file)] == expected
    assert re.sub(r"[\s\\]", "", translated(file).decode().lower()) == re.sub(r"[\s\\]", "", source.lower())


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Hi {user.name}, see <Icon onClick={() => a > b} /> here.{/* no */}", ["Hi ⟦{user.name}⟧, see ⟦<Icon onClick={() => a > b} />⟧ here.¦"]),
        ('<Card\n  title="A &amp; B"\n  style={{\n\n a: "}"}}\n>\n\n    Text\n\n</Card>', ["A & B", "Text"]),
        ("{items.map(item => (\n  <li>Don't {item}</li>\n))}\n\n<CodeBlock>\n  no words\n</CodeBlock>\n\n<!-- a\n\nb -->", []),
        ("<table>\n<tr><td>One</td><td>Two</td></tr>\n</table>", ["¦¦One¦ ¦Two¦¦"]),
    ],
)  # fmt: skip
def test_what_is_read_in_mdx(source, expected):
    assert [shown(segment.text) for segment in segments(read("mdx", source))] == expected


def test_an_open_expression_is_refused():
    with pytest.raises(InputError, match="line 3: an expression"):
        read("mdx", "One\n\nTwo {a\n")


def test_broken_front_matter_is_named_and_kept(caplog):
    source = "---\ntitle: One: two\n---\nText"
    assert translated(read("markdown", source)).decode() == source.replace("Text", "tEXT")
    assert "line 2: malformed YAML" in caplog.text


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\ntitle: Text\n---\n", '---\ntitle: "L\'a: \\"b\\""\n---\n'),
        ("+++\ntitle = 'Text'\n+++\n", '+++\ntitle = "L\'a: \\"b\\""\n+++\n'),
        ('{{< a title="Text" >}}', '{{< a title="L\'a: \\"b\\"" >}}'),
        ('<Card title="Text" />', '<Card title="L\'a: &quot;b&quot;" />'),
    ],
)
def test_quotes_are_escaped_for_their_place(source, expected):
    file = read("markdown", source)
    assert translated(file, lambda _: Text('L\'a: "b"')).decode() == expected
    assert replaced(file, "Text", 'L\'a: "b"').decode() == expected


def test_a_link_named_by_its_text_keeps_its_attributes():
    file = read("markdown", "[guide]{ .a }\n\n[guide]: g\n")
    assert translated(file).startswith(b"[GUIDE][guide]{ .a }\n")
    assert replaced(file, "guide", "book").startswith(b"[book][guide]{ .a }\n")


def accented(text):
    """A stand-in translation whose anchors differ from its source's, and from one generator to the next."""
    return swapped(text).edited([Edit(Span(len(text.plain), len(text.plain)), " é")])


def translated_site(folder, pages):
    for name, text in pages.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    files = {folder / name: read_file(folder / name) for name in pages if name.endswith(".md")}
    texts = {each: accented(each.text) for file in files.values() for each in segments(file)}
    link_pages(files, texts)
    for path, file in files.items():
        path.write_bytes(file.translated({each: texts[each] for each in segments(file)}, "fr"))


def test_links_to_the_headings_of_other_pages_follow(tmp_path):
    links = [
        "[a](guide/01-start.md#set-up)",
        "[b](/docs/start/#set-up)",
        '[c]({{< ref "01-start.md#set-up" >}})',
        '<a href="start#set-up">d</a>',
    ]
    others = "[e](https://a.b/start#set-up) [[01-start#Set up|f]]\n\n[g]: guide/01-start.md#set-up"
    translated_site(tmp_path, {"index.md": " ".join([*links, others]), "guide/01-start.md": "# Set up"})
    found = re.findall(r'#([^")|]+)', (tmp_path / "index.md").read_text("utf-8"))
    assert found == [*["set-up-é"] * 4, "set-up", "sET UP é", "set-up-é"]


MKDOCS = {
    "mkdocs.yml": "site_name: Shop\nvalidation: {anchors: warn}\nmarkdown_extensions:\n"
    + "".join(f"- {name}\n" for name in ("admonition", "attr_list", "def_list", "abbr", "md_in_html"))
    + "".join(f"- pymdownx.{name}\n" for name in ("details", "keys", "mark", "superfences", "blocks.caption"))
    + "- pymdownx.tabbed: {alternate_style: true}\n- pymdownx.snippets: {check_paths: true, base_path: docs}\n",
    "docs/index.md": """---
title: The shop
---
# Welcome

Read the [steps](guide/start.md#first-steps){ .md-button } or [the end][], then press ++ctrl+c++.

[the end]: #the-end

!!! note "Read this"
    The server must ==really== run.

    === "First tab"

        Open the window.

        ``` python
        print("no words")
        ```

??? tip "More details"

    Roll
    :   A small bread.

--8<-- "footer text.txt"

## The end
""",
    "docs/guide/start.md": "# Start\n\n## First steps\n\nGo [back](../index.md#welcome).\n",
    "docs/footer text.txt": "Footer",
}


def test_mkdocs_builds_the_translation(tmp_path):
    def built():
        subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, check=True)
        return (tmp_path / "site/index.html").read_text("utf-8").partition('role="main"')[2]

    translated_site(tmp_path, {name: text for name, text in MKDOCS.items() if not name.endswith(".md")})
    (tmp_path / "docs/guide").mkdir()
    for name in ("docs/index.md", "docs/guide/start.md"):
        (tmp_path / name).write_text(MKDOCS[name])
    before = built()
    translated_site(tmp_path, MKDOCS)
    after = built()
    tags = re.compile(r'<(\w+)[^>]*?(class="[^"]*"|>)')
    assert tags.findall(after) == tags.findall(before)
    for words in (
        "rEAD THIS",
        "fIRST TAB",
        "oPEN THE WINDOW",
        "mORE DETAILS",
        "a SMALL BREAD",
        "no words",
        "#first-steps-e",
    ):
        assert words in after


MDX = """import Tabs from '@theme/Tabs';

export const limit = {

  most: 10};

# The {limit.most} rules

<Tabs>
  <TabItem value="a" label="First" onClick={() => limit.most > 1}>
    Open **the** <Icon name="door" /> door.
  </TabItem>
  <TabItem value="b">Close it.</TabItem>
</Tabs>

{/* A comment */}

| Name |
|---|
| A <b>cell</b> |

Plain words
"""


def compiled_by_mdx(pages):
    script = """import {compile} from '@mdx-js/mdx'; import {readFileSync} from 'node:fs';
        for (const page of readFileSync(0, 'utf8').split('\\0')) process.stdout.write(String(await compile(page)) + '\\0');"""
    if not shutil.which("node") or not (ROOT / "node_modules/@mdx-js/mdx").is_dir():
        pytest.skip("needs the MDX compiler: npm install --no-save @mdx-js/mdx")
    command = ["node", "--input-type=module", "-e", script]
    done = subprocess.run(command, input=b"\0".join(pages), cwd=ROOT, capture_output=True)
    assert not done.returncode, done.stderr.decode()
    return done.stdout.decode().split("\0")[:-1]


def test_the_mdx_compiler_finds_the_same_page():
    file = read("mdx", MDX)
    awkward = 'import {de} <données> "a" }'
    hostile = file.translated({each: Text(awkward) for each in segments(file) if not each.text.codes}, "fr")
    both = file.interleaved({each: swapped(each.text) for each in segments(file)}, "fr")
    before, after, escaped, bilingual = compiled_by_mdx([MDX.encode(), translated(file), hostile, both])
    assert after != before and after.lower() == before.lower()
    assert "oPEN " in after and 'label: "fIRST"' in after and "most: 10" in after
    assert escaped.count('"import {de} <données> \\"a\\" }"') == 2
    assert bilingual.count("TabItem, {") == 2 and "Close it. / cLOSE IT." in bilingual


def test_shipped_pages(shared):
    paths = sorted((shared / "data/resources/sites").iterdir())
    files = {path: read_file(path) for path in paths}
    assert all(file.edited({}) == path.read_bytes() for path, file in files.items())
    pages = [
        each
        for path in paths
        if path.suffix == ".mdx"
        for each in (path.read_bytes(), translated(files[path]))
    ]
    calls = [re.findall(r"_jsxs?\(([\w.]+)", page) for page in compiled_by_mdx(pages)]
    assert len(calls) == 6 and calls[::2] == calls[1::2]
