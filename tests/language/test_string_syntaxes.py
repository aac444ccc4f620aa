import random
import subprocess
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.msgfmt_agreement import verdicts
from docweft.document import Segment, Text
from docweft.formats.po_syntax import escape_string
from docweft.language.placeholders import find_placeholders, parse, syntaxes_of
from docweft.language.placeholders.reading import PARSERS
from docweft.pipeline.segments.shielding import Shield, revealed
from tests.formats.samples import po

PIECES = [
    *(
        "%",
        "%%",
        "%s",
        "%d",
        "%1$s",
        "%2$d",
        "%(a)s",
        "%*d",
        "%.2f",
        "%<PRIu64>",
        "%@",
        "%{a}",
        "%1",
        "$a",
        "${a}",
    ),
    *(
        "{",
        "}",
        "{{",
        "}}",
        "{}",
        "{0}",
        "{a}",
        "{a:>3}",
        "{n, plural, one {",
        "} other {",
        "{g, select, x {",
        "#",
    ),
    *(
        "{0,choice,0#",
        "|1<",
        "'",
        "''",
        "$t(a)",
        "<b>",
        "</b>",
        '<a href="%s">',
        "</a>",
        "<file>",
        "[b]",
        "[/b]",
    ),
    *("**", "*", "_", "`", "[", "](u)", ":ref:`", " <t>`", "`_", "https://a.org/", "a.txt", "&", "\\n", "🙂"),
    *(" ", " ", " ", "word", "語", "5", ".", ":", "("),
]
STRINGS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
SYNTAXES = [(), ("literal",), *((name, "gettext") for name in PARSERS)]


@pytest.mark.parametrize("declared", SYNTAXES, ids=lambda syntaxes: "-".join(syntaxes[:1]))
@settings(max_examples=60, derandomize=True, deadline=None)
@given(text=STRINGS)
def test_any_string_is_parsed_and_shielding_can_be_undone(declared, text):
    assert all(0 <= each.span.start <= each.span.end <= len(text) for each in parse(text, declared))
    spans = [each.span for each in find_placeholders(text, declared)]
    assert all(one.end <= other.start for one, other in zip(spans, spans[1:], strict=False))  # noqa: RUF007
    segment = Segment(Text(text), syntaxes=declared)
    assert revealed(Shield([text], str.isascii).hide(segment.text, segment)) == segment.text


def arguments(text, syntax):
    return [(each.name, each.type) for each in parse(text, (syntax,)) if each.kind == "variable"]


@pytest.mark.parametrize(
    ("syntax", "text", "expected"),
    [
        (
            "c",
            "%-*.*lf of %zu%% %m",
            [("1", "integer"), ("2", "integer"), ("3", "float"), ("4", "unsigned z")],
        ),
        ("objc", "%2$@ %1$lld", [("2", "object"), ("1", "integer ll")]),
        ("python", "%(a b)r %(n)05.1f", [("a b", "string"), ("n", "float")]),
        ("java-printf", "%,d%n%2$tY %<tm", [("1", "integer"), ("2", "time"), ("2", "time")]),
        ("python-brace", "{{{}}} {a.b!r:>{w}}", [("0", ""), ("a.b", "!r:>{w}")]),
        ("java", "'{0}' it''s {1,number,#.#}", [("1", "number")]),
        ("icu", "'{a}' {n, plural, one {Photo} other {{b, date, short}}}", [("b", "date")]),
        ("i18next", "{{- a}} {{b, datetime}} $t(key)", [("a", ""), ("b", ""), ("$t(key)", "")]),
        ("rails", "%{a} %<b>.2f %%{c}", [("a", ""), ("b", "")]),
    ],
)
def test_arguments(syntax, text, expected):
    assert arguments(text, syntax)[: len(expected) + (syntax != "rails")] == expected


@pytest.mark.parametrize(
    ("text", "declared", "expected"),
    [
        ("%s is 90%% full", (), ("c",)),
        ("%s is 90% full", (), ()),
        ("Hi %(name)s", (), ("python",)),
        ("%d %B %Y", (), ("time",)),
        ("{n, plural, other {#}}", (), ("icu",)),
        ("Can''t open {0}", (), ("java",)),
        ("Can't open {0}", ("java",), ()),
        ("100% free", ("java-printf",), ()),
        ("Save half", ("objc",), ()),
        ("Save half", ("c", "gettext"), ("c", "gettext")),
    ],
)
def test_which_syntax_applies(text, declared, expected):
    assert syntaxes_of(text, declared) == expected


@given(
    st.lists(st.sampled_from(["{", "}", "{a}", "{0}", "{a:>3}", "{a!r}", " ", "b"]), max_size=6).map("".join)
)
@settings(derandomize=True)
def test_what_passes_as_python_braces_passes_python(text):
    found = parse(text, ("python-brace",))
    if all(each.kind != "broken" for each in found):
        fields = [field for _, field, _, _ in Formatter().parse(text) if field is not None]
        assert len(fields) == sum(each.kind == "variable" and each.syntax == "python-brace" for each in found)


DIRECTIVES = {
    "c": "%s %d %i %u %ld %lld %zu %hhd %f %Lf %lc %ls %S %1$s %2$d %1$d %3$s %*d "
    "%1$*2$d %.*s %% %5% % %m %y %0$s",
    "objc": "%@ %s %d %1$@ %2$d %% %",
    "python": "%s %r %d %f %(a)s %(a)d %(b)s %(a).0s %*d %% % %(a) %a",
    "python-brace": "{a} {b} {0} {a:>3} {a.b} {a!r} {{ }} { }",
    "php": "%s %d %u %1$s %2$d %'x5s %% % %y",
    "javascript": "%s %d %1$s %2$d %% % %y",
    "java-printf": "%s %d %,d %1$s %2$d %<s %n %% % %y",
    "java": "{0} {1} {0,number} '' ' { }",
    "sh": "$a ${a} $b $ $1",
    "qt": "%1 %2 %",
}


def random_catalogue(flag, chance, count):
    def message():
        return [chance.choice(DIRECTIVES[flag].split()) for _ in range(chance.randint(0, 3))]

    def written(pieces):
        return escape_string(f"x {', '.join(pieces)}, y")

    def varied(pieces):
        return chance.choice(
            [pieces, pieces[::-1], pieces[1:], pieces[:-1], [*pieces, *message()[:1]], message()]
        )

    entries = []
    for number in range(count):
        source = message()
        forms = f'msgstr "{written(varied(source))}"'
        if number % 3 == 0:
            forms = f'msgid_plural "{written(source)}"\n'
            forms += "\n".join(
                f'msgstr[{at}] "{written(each)}"' for at, each in enumerate([varied(source), source])
            )
        entries.append(f'#, {flag}-format\nmsgctxt "{number}"\nmsgid "{written(source)}"\n{forms}\n')
    return po("\n".join(entries), plurals="nplurals=2; plural=(n != 1);")


@pytest.mark.parametrize("flag", DIRECTIVES)
def test_errors_are_what_msgfmt_refuses(flag, tmp_path):
    version = subprocess.run(["msgfmt", "--version"], capture_output=True, text=True, check=True).stdout
    (path := tmp_path / "random.po").write_text(random_catalogue(flag, random.Random(1), 300))
    ours, theirs, shown = verdicts(path)
    assert len(theirs) > 20
    assert [(number in ours, shown(number)) for number in sorted(ours ^ theirs)] == [], version
