import pytest

from docweft.document import Text
from docweft.errors import InputError
from tests.formats.samples import read, replaced, segments, shown, translated, xliff1, xliff2


def unit(source, rest="", attributes=""):
    return f'<trans-unit id="1"{attributes}><source>{source}</source>{rest}</trans-unit>'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            'A <bpt id="1"></bpt>red<ept id="1"/> <bx id="2" rid="r"/>car<ex id="3" rid="r"/>',
            "A ‹red› ‹car›",
        ),
        ('A <ph id="1">&lt;ui></ph>menu<ph id="2">&lt;/ui></ph>', "A ‹menu›"),
        ('<x id="1"/> files of <x id="2" equiv-text="{{n}}"/>.<x id="3"/>', "⟦{1}⟧ files of ⟦{{n}}⟧.¦"),
        ('Use <mrk mtype="protected">Blue Sky</mrk><x id="1" ctype="lb"/>Now', "Use ⟦Blue Sky⟧¦ Now"),
        ("Wrapped\n      by the tool\nBroken by the author", "Wrapped by the tool¦ Broken by the author"),
        ("<![CDATA[A & <b>]]>", "A & <b>"),
    ],
)
def test_inline_codes_of_version_1(source, expected):
    file = read("xliff", xliff1(unit(source)))
    assert shown(segments(file)[0].text) == expected
    output = translated(file, lambda text: text)
    assert f">{source.replace(chr(10) + ' ' * 6, ' ')}</target>".encode() in output


def test_inline_codes_of_version_2():
    file = read("xliff", xliff2(
        '<unit id="1"><originalData><data id="d">%s</data></originalData>'
        '<segment><source><sc id="1"/>Hi<ec startRef="1"/> <ph id="2" dataRef="d"/> '
        '<sm id="m" translate="no"/>A'
        '</source></segment><segment><source>B<em startRef="m"/> now</source></segment></unit>'
    ))  # fmt: skip
    assert [shown(segment.text) for segment in segments(file)] == ["‹Hi› ⟦%s⟧ ¦⟦A⟧", "⟦B⟧¦ now"]


def test_codes_of_a_translation_share_the_ids_of_the_source():
    pair = '<g id="a">red</g> <g id="b">car</g>', '<target><g id="b">auto</g> <g id="a">rouge</g></target>'
    [segment] = segments(read("xliff", xliff1(unit(*pair))))
    assert [[code.id for code in text.codes] for text in (segment.text, segment.translation)] == [
        [1, 1, 2, 2],
        [2, 2, 1, 1],
    ]


@pytest.mark.parametrize("target", ["", "<target/>", '<target state="new">Yes</target>'])
def test_machine_output_is_marked_in_version_1(target):
    file = read("xliff", xliff1(unit("Yes", f"{target}<note>n</note>", ' approved="yes"')))
    assert (file.language, file.translation_language, segments(file)[0].translation) == (
        "en-US",
        "fr-CA",
        None,
    )
    marked = (
        '<target state="needs-review-translation" state-qualifier="mt-suggestion">Oui</target><note>n</note>'
    )
    assert translated(file, lambda _: Text("Oui")).decode() == xliff1(unit("Yes", marked, ' approved="no"'))


def test_machine_output_is_marked_in_version_2():
    file = read("xliff", xliff2('<unit id="1"><segment>\n <source>Yes </source>\n</segment></unit>'))
    output = translated(file, lambda _: Text("Ja"), "de").decode()
    assert (
        '<segment state="translated" subState="docweft:mt">\n <source>Yes </source>\n <target>Ja </target>\n'
        in output
    )
    assert 'trgLang="de"' in output


def test_locked_units_are_never_written():
    source = xliff1(
        f'<group translate="no">{unit("One", "<target>Un</target>")}</group>'
        + unit("Two", "<target>Un</target>", ' xmlns:mq="MQXliff" mq:locked="locked"')
    )
    file = read("xliff", source)
    assert [segment.locked for segment in segments(file)] == [True, True]
    assert translated(file) == replaced(file, "Un", "Deux") == source.encode()


def test_a_segmented_unit_keeps_the_translations_it_has():
    marks = '<mrk mtype="seg" mid="1">{}</mrk> <mrk mtype="seg" mid="2"{}'
    sides = f"<seg-source>{marks.format('One.', '>Two.</mrk>')}</seg-source>"
    sides += f"<target>{marks.format('Un.', '/>')}</target>"
    file = read("xliff", xliff1(unit("One. Two.", sides)))
    assert [segment.translation for segment in segments(file)] == [Text("Un."), None]
    output = file.translated({segments(file)[1]: Text("Deux.")}, "fr")
    assert f">{marks.format('Un.', '>Deux.</mrk>')}</target>".encode() in output


def test_a_unit_without_a_source_names_its_line():
    with pytest.raises(InputError, match="line 4: <trans-unit> has no <source>"):
        read("xliff", xliff1('<trans-unit id="1"/>'))


def of_a_tool(namespace, units):
    return xliff1(units).replace("<xliff ", f"<xliff xmlns:{namespace} ")


def test_trados_shows_each_new_segment_as_machine_translation():
    marks = '<mrk mtype="seg" mid="1">{}</mrk> <mrk mtype="seg" mid="2_x0020_a">Two.</mrk>'
    records = '<sdl:seg-defs><sdl:seg id="1" conf="Translated"/><sdl:seg id="2 a"{}/></sdl:seg-defs>'
    sides = f"<seg-source>{marks.format('One.')}</seg-source><target>{marks.format('Un.')}</target>"
    source = of_a_tool(
        'sdl="http://sdl.com/FileTypes/SdlXliff/1.0"', unit("One. Two.", sides + records.format(""))
    )
    file = read("xliff", source)
    output = file.translated(
        {each: Text("Deux.") for each in segments(file) if each.awaits_translation}, "fr"
    )
    assert records.format(' conf="Draft" origin="mt" origin-system="docweft"') in output.decode()
    assert [each.translation.plain for each in segments(read("xliff", output))] == ["Un.", "Deux."]


@pytest.mark.parametrize(
    ("namespace", "before", "after"),
    [
        ('mq="MQXliff"', ' mq:status="NotStarted"', ' mq:status="MachineTranslated"'),
        ('mq="MQXliff"', ' mq:status="Proofread"', ' mq:status="MachineTranslated"'),
        ('m="http://www.memsource.com/mxlf/2.0"', ' m:confirmed="1"', ' m:confirmed="0" m:trans-origin="mt"'),
    ],
)
def test_memoq_and_phrase_show_a_new_unit_as_machine_translation(namespace, before, after):
    output = translated(read("xliff", of_a_tool(namespace, unit("One", "<target/>", before))))
    assert f'<trans-unit id="1"{after}>' in output.decode()


def test_the_tags_of_phrase_are_codes():
    source = of_a_tool('m="http://www.memsource.com/mxlf/2.0"', unit("A {1&gt;red&lt;1} {b>car&lt;b}"))
    assert shown(segments(read("xliff", source))[0].text) == "A ‹red› ‹car›"
