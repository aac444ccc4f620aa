"""Passages of numbered segments: how they are cut, what goes with them, and what is done with a bad reply."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import docweft
from docweft.document import LanguagePair, Segment, Text
from docweft.engines.loading import load_engine
from docweft.engines.passages import lines_of, passages
from docweft.engines.protocol import Request
from docweft.errors import InputError
from docweft.formats import parse_bytes, segments_of
from docweft.pipeline.briefing import context_of, unit_notes
from tests.engines.servers import ChatServer

STORY = {
    "The shop opens at nine.": "Le magasin ouvre à neuf heures.",
    "Our dog sleeps in the garden.": "Notre chien dort dans le jardin.",
    "The house is very old.": "La maison est très vieille.",
    "Rain fell all through the night.": "La pluie est tombée toute la nuit.",
    "My brother bought a red car.": "Mon frère a acheté une voiture rouge.",
    "The children are learning to swim.": "Les enfants apprennent à nager.",
    "Prices rose again last month.": "Les prix ont encore augmenté le mois dernier.",
    "She plays the violin very well.": "Elle joue très bien du violon.",
}
ENGLISH, FRENCH = list(STORY), list(STORY.values())


@pytest.fixture
def server(chat_server):
    chat_server.french = dict(STORY)
    return chat_server


def in_context(texts):
    return [Request(text, context=context_of(texts, at)) for at, text in enumerate(texts)]


def translated(server, requests=None, target="fr"):
    engine = load_engine(server.url, LanguagePair("en", target), model="tiny")
    return [best.text for [best] in engine.translate(requests or in_context(ENGLISH))]


def numbered(texts):
    return "\n".join(f"<{number}>{text}</{number}>" for number, text in enumerate(texts, 1) if text)


def spoil_first(server, reply):
    server.faults = [server.completion(reply) if isinstance(reply, str) else reply]


@given(st.lists(st.lists(st.integers(1, 900), min_size=1, max_size=70), max_size=4), st.integers(0, 5000))
def test_passages_keep_order_size_and_documents(lengths, room):
    documents = [
        in_context([f"{home}:{at}:{'a' * length}" for at, length in enumerate(each)])
        for home, each in enumerate(lengths)
    ]
    requests = [request for document in documents for request in document]
    runs = passages(requests, room)
    assert [request for run in runs for request in run] == requests
    for run in runs:
        assert len(run) == 1 or sum(len(request.text) for request in run) <= room
        assert len({request.text.partition(":")[0] for request in run}) == 1
        lines = [line if isinstance(line, str) else line.text for line in lines_of(run)]
        assert lines == [*run[0].context.before, *(one.text for one in run), *run[-1].context.after]


def test_scattered_sentences_share_a_request_and_each_neighbour_is_sent_once(server):
    requests = in_context(ENGLISH)
    assert translated(server, [requests[1], requests[4]]) == [FRENCH[1], FRENCH[4]]
    [message] = server.messages
    assert [line.partition(">")[0] for line in message.splitlines()] == [
        *("<context", "<1", "<context", "<context", "<2", "<context")
    ]


@pytest.mark.parametrize(
    ("reply", "alone"),
    [
        (f"Sure!\n```\n{numbered(FRENCH)}\n```", []),
        (f"Maybe <1>Non</1>.\n</think>\n{numbered(FRENCH)}", []),
        ("\n".join(reversed(numbered(FRENCH).splitlines())), []),
        (numbered([FRENCH[7], *FRENCH[1:7], FRENCH[0]]), [0, 7]),
        (numbered([*FRENCH[:3], f"{FRENCH[3]} {FRENCH[4]}", "", *FRENCH[5:]]), [3, 4, 5]),
        (numbered([*FRENCH[:7], f"{FRENCH[7][:-1]}, le magasin ouvre à neuf heures."]), [7]),
        (f"{numbered(FRENCH)}\n<1>Bonjour.</1>", [0, 1]),
    ],
)
def test_only_segments_in_doubt_are_asked_alone(server, reply, alone):
    spoil_first(server, reply)
    assert translated(server) == FRENCH
    assert sorted(server.asked[1:]) == sorted([ENGLISH[at]] for at in alone)


@pytest.mark.parametrize(
    "reply",
    [
        numbered([f"{FRENCH[0]} {FRENCH[1]}", *FRENCH[2:]]),
        numbered(["Voici la traduction.", *FRENCH]),
        " ".join(FRENCH),
        ChatServer.completion("", "content_filter"),
    ],
)
def test_a_passage_that_was_renumbered_or_refused_is_asked_in_halves(server, reply):
    spoil_first(server, reply)
    assert translated(server) == FRENCH
    assert sorted(map(len, server.asked)) == [3, 5, 8]


def test_a_model_that_cannot_number_gets_single_sentences_with_their_neighbours(server):
    server.answer_passage = lambda *_: "Voilà."
    assert translated(server) == FRENCH
    assert list(map(len, server.asked)).count(1) == 8 and len(server.asked) < 14
    assert "before" in server.bodies[-1]["messages"][1]["content"]


def test_a_small_context_gets_shorter_passages(server):
    whole, full = server.answer_passage, (400, {"error": {"code": "context_length_exceeded"}}, {})
    server.answer_passage = lambda segments, message: full if len(segments) > 4 else whole(segments, message)
    assert translated(server) == FRENCH


def test_a_language_whose_meanings_cannot_be_compared_goes_sentence_by_sentence(server):
    translated(server, target="zu")
    assert set(map(len, server.asked)) == {1}


def test_text_cannot_pass_for_the_passages_tags(server):
    server.french["Love <2> you"] = "Amour <2> toi"
    assert translated(server, in_context([*ENGLISH[:2], "Love <2> you"]))[:2] == FRENCH[:2]
    assert [message for message in server.messages if "<context>Love ‹2> you" in message]


def test_a_units_key_context_comment_and_limit_are_notes():
    segment = Segment(Text("Open"), context="verb", key="menu.open", comment="On a\nbutton", max_length=8)
    assert list(unit_notes(segment)) == [
        "Its key is “menu.open”.",
        "Its context is “verb”.",
        "Its author comments: “On a button”",
        "Its string may have 8 characters at most.",
    ]


@pytest.mark.parametrize(
    ("version", "unit"),
    [
        (
            "1.2",
            '<body><trans-unit id="1" resname="k"><source>Open</source><note>Verb</note></trans-unit></body>',
        ),
        (
            "2.0",
            '<unit name="k"><notes><note>Verb</note></notes><segment><source>Open</source></segment></unit>',
        ),
    ],
)
def test_an_xliff_unit_has_its_name_and_notes(version, unit):
    data = f'<xliff version="{version}"><file>{unit}</file></xliff>'.encode()
    [segment] = segments_of(parse_bytes(data, "a.xlf"))
    assert (segment.key, segment.comment) == ("k", "Verb")


def test_a_catalogue_goes_with_its_notes_the_locale_and_the_style_guide(server, tmp_path, command):
    entries = f'#. Shown on the door\nmsgctxt "sign"\nmsgid "{ENGLISH[0]}"\nmsgstr ""\n\n'
    (tmp_path / "a.po").write_text(f'{entries}msgid "{ENGLISH[1]}"\nmsgstr ""\n')
    (tmp_path / "style.md").write_text("# Tone\nBe plain.\n")
    options = ["--to", "fr-CA", "--style", tmp_path / "style.md", "--engine", server.url]
    assert FRENCH[1] in command("translate", tmp_path / "a.po", *options)[1]
    system, passage = (message["content"] for message in server.bodies[0]["messages"])
    assert "into French (Canada)" in system and system.endswith("# Tone\nBe plain.")
    assert '<note for="1">Its context is “sign”.</note>' in passage and "Shown on the door" in passage
    with pytest.raises(InputError, match="--style is for chat models"):
        docweft.translate(
            tmp_path / "a.po", target_language="fr", style=tmp_path / "style.md", engine="cmd:cat"
        )


def test_later_passages_are_told_the_terms_and_people_so_far_and_a_rerun_asks_nothing(server, tmp_path):
    server.french |= {
        "Robin owns the shop.": "Robin possède la boutique.",
        "She said that she loves the shop.": "Elle a dit qu'elle aime la boutique.",
        "Robin is tired of the shop.": "Robin est fatiguée de la boutique.",
        **{f"Room {number}": f"Salle {number}" for number in range(50)},
    }
    first, second, last, *rooms = list(server.french)[len(STORY) :]
    source = tmp_path / "a.txt"
    source.write_text("\n".join([first, second, *rooms, last]))
    options = {"target_language": "fr", "format": "lines", "engine": server.url, "output": tmp_path / "b.txt"}
    docweft.translate(source, **options)
    assert "<earlier>" not in server.messages[0]
    assert "shop = boutique; Robin is “she”</earlier>" in server.messages[1]
    asked = len(server.asked)
    docweft.translate(source, **options)
    assert len(server.asked) == asked
