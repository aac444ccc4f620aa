import json

import pytest

from docweft.api.contrasting import contrast
from docweft.discourse.brief import Brief
from docweft.discourse.sense import Sense
from docweft.document import LanguagePair, apply_edits
from docweft.language.annotation import Annotator

T5 = "--engine", "google-t5/t5-small"


def pair(context, correct, incorrect):
    return {"correct": [context, correct], "incorrect": [context, incorrect]}


BLOCKS = {
    "1": {
        "src": ["I sold my bike.", "It was too heavy."],
        "trg": [
            pair("J'ai vendu mon vélo.", "Il était trop lourd.", "Elle était trop lourde.")
            | {"type": "m.sg"},
            pair("J'ai vendu ma bicyclette.", "Elle était trop lourde.", "Il était trop lourd.")
            | {"type": "f.sg"},
        ],
    },
    "2": {
        "type": "repet",
        "examples": [
            {
                "src": ["I love this shop.", "This shop?"],
                "trg": pair(f"J'adore {word.lower()}.", f"{word} ?", f"{other} ?"),
            }
            for word, other in (("Ce magasin", "Cette boutique"), ("Cette boutique", "Ce magasin"))
        ],
    },
}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "set.json").write_text(json.dumps(BLOCKS))
    return tmp_path / "set.json"


def test_context_decides_what_the_sentence_cannot(command, file):
    status, output, _ = command("contrast", file, "--to", "fr", *T5, "--json")
    result = json.loads(output)
    assert (status, result["accuracy"], result["examples"]) == (0, 1, 4)
    assert result["categories"] == {"f.sg": 1, "m.sg": 1, "repet": 1}
    assert command("contrast", file, "--to", "fr", *T5, "--sentence-level")[1].startswith("50.0% of 4 right")


def test_the_answer_is_not_read_from_the_labels(file, t5):
    file.write_text(
        file.read_text()
        .replace('"correct"', '"x"')
        .replace('"incorrect"', '"correct"')
        .replace('"x"', '"incorrect"')
    )
    assert contrast(file, target_language="fr", engine=t5("fr")).accuracy == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "layout"),
        ('{"7": {"src": "a", "trg": []}}', "block 7"),
        (json.dumps({"8": {"src": ["a"], "trg": pair("b", "c", "d")}}), "block 8"),
    ],
)
def test_a_bad_set_is_refused(command, file, text, cause):
    file.write_text(text)
    status, _, error = command("contrast", file, "--to", "fr", *T5)
    assert status == 2
    assert cause in error


def test_an_engine_must_score(command, file):
    status, _, error = command("contrast", file, "--to", "fr", "--engine", "cmd:cat")
    assert status == 2
    assert "cannot score" in error


def test_sense_doubts_a_broken_echo_and_proposes_the_alternative(bitext):
    pairs = bitext("fr", "Can I borrow it? | Puis-je l'emprunter ?", "Borrow my boat? | Louer mon bateau ?")
    sense = Sense(Brief(LanguagePair("en", "fr")))
    others = Annotator(sense.brief.languages).retargeted(pairs[1:], ["Emprunter mon bateau ?"])
    assert list(sense.doubts(pairs)) == [1]
    [candidate] = sense.candidates(pairs, {1: others})
    assert apply_edits(pairs[1].target.text, [candidate.changes[0].edit]) == others[0].target.text
