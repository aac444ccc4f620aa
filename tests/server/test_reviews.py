"""Reviews of other formats, and steps that are refused."""

import json

import pytest

XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" source-language="en" target-language="fr" datatype="plaintext"><body>
<trans-unit id="1"><source>The <g id="1">house</g> is old.</source>{}</trans-unit>
</body></file></xliff>"""
CUES = "1\n00:00:01,000 --> 00:00:02,000\n{}\n\n2\n00:00:02,000 --> 00:00:03,000\n{}\n"


def started(client, files, **fields):
    address = f"/reviews/{client.post('/reviews', files=files, data=fields).json()['id']}"
    return address, client.get(f"{address}/file")


@pytest.mark.parametrize(
    ("name", "source", "translation", "expected"),
    [
        (
            "a.xlf",
            XLIFF.format('<target>La <g id="1">maison</g> est vieille.</target>'),
            None,
            XLIFF.format('<target>Le <g id="1">bâtiment</g> est vieux.</target>'),
        ),
        (
            "a.yml",
            "en:\n  a: The house is old.\n  b: Open it.\n",
            "fr:\n  b: Ouvrez-le.\n  a: La maison est vieille. # sûr\n",
            "fr:\n  b: Ouvrez-le.\n  a: Le bâtiment est vieux. # sûr\n",
        ),
        (
            "a.srt",
            CUES.format("The house", "is old."),
            CUES.format("La maison", "est vieille."),
            CUES.format("Le bâtiment", "est vieux."),
        ),
    ],
)
def test_a_chosen_term_is_written_into_the_format_and_can_be_undone(
    client, name, source, translation, expected
):
    files = {"file": (name, source)} | ({"translation": (name, translation)} if translation else {})
    address, _ = started(client, files, source="en", target="fr")
    client.post(address, json={"action": "choose", "term": "house", "text": "bâtiment"}).raise_for_status()
    assert client.get(f"{address}/file").text == expected
    client.post(address, json={"action": "undo"})
    assert client.get(f"{address}/file").text == (translation or source)


def test_a_chosen_term_leaves_a_word_that_only_stands_in_its_place(client):
    source = "The ice cream is cold.\n\nThe ice cream seller is nice.\n\nWe like cream.\n"
    target = "La glace est froide.\n\nLe glacier est gentil.\n\nNous aimons la chantilly.\n"
    address, _ = started(client, {"file": ("a.txt", source), "translation": ("a.txt", target)}, target="fr")
    preview = client.post(address, json={"action": "preview", "term": "cream", "text": "crème"}).json()[
        "preview"
    ]
    assert {one["sentence"]: one["after"] for one in preview if one["after"]} == {2: "Nous aimons la crème."}


def test_a_compound_is_not_cut_down_to_the_chosen_term(client):
    source = (
        "The agreement is new.\n\nThey signed the trade agreement.\n\nThe agreement on trade ends soon.\n"
    )
    target = (
        "Der Vertrag ist neu.\n\nSie unterzeichneten den Handelsvertrag.\n\nDer Handelsvertrag endet bald.\n"
    )
    address, _ = started(client, {"file": ("a.txt", source), "translation": ("a.txt", target)}, target="de")
    client.post(address, json={"action": "choose", "term": "agreement", "text": "Abkommen"})
    text = client.get(f"{address}/file").text
    assert text.startswith("Das Abkommen ist neu.")
    assert text.count("Handels") == 2


def test_a_word_beside_a_tag_is_changed_without_rewriting_its_paragraph(client):
    source, target = (
        "Read the [guide]\nand the **red** page.\n\n[guide]: /g\n",
        "Lisez le [guide]\net la page **rose**.\n\n[guide]: /g\n",
    )
    address, _ = started(client, {"file": ("a.md", source), "translation": ("a.md", target)}, target="fr")
    client.post(address, json={"action": "reword", "sentence": 0, "text": "Lisez le guide et la page rouge."})
    assert client.get(f"{address}/file").text == target.replace("rose", "rouge")


def test_typed_signs_neither_close_a_heading_nor_open_a_list(client):
    source, target = "# The key\n\nIt is old\nand black.\n", "# La touche\n\nElle est vieille\net noire.\n"
    address, _ = started(client, {"file": ("a.md", source), "translation": ("a.md", target)}, target="fr")
    for sentence, text in enumerate(("La touche #", "Elle est vieille - noire.")):
        client.post(address, json={"action": "reword", "sentence": sentence, "text": text})
    assert client.get(f"{address}/file").text == "# La touche \\#\n\nElle est vieille\n\\- noire.\n"


def test_an_untranslated_bilingual_file_names_its_own_languages(client):
    _, download = started(client, {"file": ("a.xlf", XLIFF.format(""))})
    assert "est vieille.</target>" in download.text


def test_a_resource_file_is_translated_and_reviewed_by_key(client):
    source = '<resources><string name="a">The house is old.</string></resources>'
    _, download = started(client, {"file": ("strings.xml", source)}, source="en", target="fr")
    assert download.text == source.replace("The house is old.", "La maison est vieille.")


def test_what_is_typed_for_a_missing_key_is_inserted(client):
    files = {
        "file": ("en.json", '{"a": "Open", "b": "Close"}'),
        "translation": ("fr.json", '{"a": "Ouvrir"}'),
    }
    address, _ = started(client, files, source="en")
    client.post(address, json={"action": "reword", "sentence": 1, "text": "Fermer"}).raise_for_status()
    assert client.get(f"{address}/file").text == '{"a": "Ouvrir", "b": "Fermer"}'


def test_a_string_catalogue_shows_and_keeps_what_needs_review(client):
    def catalogue(*units):
        entries = (
            {"localizations": {"fr": {"stringUnit": {"state": one, "value": text}}}} for one, text in units
        )
        return {
            "sourceLanguage": "en",
            "strings": dict(zip(("Open", "Print", "Close"), entries, strict=True)),
        }

    given = catalogue(("needs_review", "Ouvert"), ("translated", "Imprimer"), ("new", ""))
    address, _ = started(client, {"file": ("a.xcstrings", json.dumps(given))})
    assert [row["state"] for row in client.get(address).json()["rows"]] == ["draft", "translated", "empty"]
    for sentence, text in ((0, "Ouvrir"), (2, "Fermer")):
        client.post(address, json={"action": "reword", "sentence": sentence, "text": text})
    client.post(address, json={"action": "state", "sentence": 1, "state": "draft"})
    expected = catalogue(("translated", "Ouvrir"), ("needs_review", "Imprimer"), ("translated", "Fermer"))
    assert client.get(f"{address}/file").json() == expected


def test_refused_steps_change_nothing(client):
    files = {"file": ("a.md", "Type `ls` now.\n"), "translation": ("a.md", "Tapez `ls` maintenant.\n")}
    address, before = started(client, files, source="en", target="fr")
    for step in (
        {"action": "accept", "finding": "0-gone"},
        {"action": "choose", "term": "now", "text": " "},
        {"action": "reword", "sentence": 9, "text": "Non."},
        {"action": "reword", "sentence": 0, "text": "Tapez dir maintenant."},
    ):
        assert client.post(address, json=step).status_code in (400, 409)
    assert client.get(f"{address}/file").text == before.text


def test_an_unreadable_upload_is_not_kept(client, tmp_path):
    address, answer = started(client, {"file": ("a.docx", "no zip")}, target="fr")
    assert answer.json()["error"].startswith("a.docx")
    assert client.get(address).status_code == 404
    assert not list(tmp_path.rglob("*.docx"))
