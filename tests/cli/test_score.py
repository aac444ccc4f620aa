import json
import subprocess
import sys
import unicodedata
from pathlib import Path
from statistics import mean, stdev

import pytest
import sacrebleu

import docweft

SOURCE = ["The desk is red.", "He sold the desk.", "The house is old.", "She bought the house there."]
REFERENCE = ["La mesa es roja.", "Él vendió la mesa.", "La casa es vieja.", "Ella compró la casa allí."]
GOOD = ["La mesa es roja.", "Vendió la mesa.", "La casa es antigua.", "Ella compró la casa allí."]
POOR = ["La mesa es roja.", "Él vendió el escritorio.", "El casa es vieja.", "Compró la casa."]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = {"src.txt": SOURCE, "ref.txt": REFERENCE, "good.txt": GOOD, "poor.txt": POOR, "ids": "aabb"}
    for name, lines in texts.items():
        Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


@pytest.fixture
def scored(command):
    def run(arguments):
        status, output, error = command("score", *arguments.split(), "--json")
        assert status == 0, error
        return json.loads(output)

    return run


def bleu(hypotheses, *references):
    return sacrebleu.corpus_bleu(hypotheses, list(references)).score


def test_bleu_and_chrf_by_default(scored):
    scores = {"bleu": bleu(POOR, REFERENCE), "chrf": sacrebleu.corpus_chrf(POOR, [REFERENCE]).score}
    assert scored("poor.txt --ref ref.txt")["systems"] == [
        {"name": "poor.txt", "scores": pytest.approx(scores)}
    ]


def test_several_references_and_each_document(scored):
    result = scored("poor.txt --ref ref.txt --ref good.txt --docids ids --per-document --metrics BLEU")
    assert result["systems"][0]["documents"] == [
        {"id": id, "scores": {"bleu": pytest.approx(bleu(POOR[lines], REFERENCE[lines], GOOD[lines]))}}
        for id, lines in [("a", slice(2)), ("b", slice(2, 4))]
    ]
    assert result["signatures"]["bleu"].startswith("nrefs:2|")


def test_the_papers_six_metrics(scored):
    best, poor = (
        system["scores"] for system in scored("ref.txt poor.txt --ref ref.txt --metrics papers")["systems"]
    )
    shares = [poor[name] / best[name] for name in ("bleu", "nist", "meteor", "rouge_l")]
    assert best["ulc"] == 100
    assert poor["ulc"] == pytest.approx(100 * mean([*shares, 1 - poor["ter"] / 100]))
    assert scored("ref.txt poor.txt --ref ref.txt --metrics ulc")["systems"][1]["scores"] == {
        "ulc": poor["ulc"]
    }


def test_a_long_set_scores_as_its_repeated_part_does():
    def scores(copies):
        texts = [[POOR[1:] * copies], [REFERENCE[1:] * copies, GOOD[1:] * copies]]
        return docweft.score(*texts, metrics="chrf,ter,nist,meteor").systems[0].scores

    assert scores(401) == pytest.approx(scores(1))


def test_tuning_runs(scored):
    [system] = scored("tuned=good.txt,poor.txt --ref ref.txt")["systems"]
    runs = [bleu(GOOD, REFERENCE), bleu(POOR, REFERENCE)]
    assert system["name"] == "tuned"
    assert (system["scores"]["bleu"], system["deviations"]["bleu"]) == pytest.approx(
        (mean(runs), stdev(runs))
    )


def test_a_file_may_have_an_equals_sign_in_its_name(scored):
    Path("good.txt").rename("beam=4,lr=1")
    systems = scored("beam=4,lr=1 wide=beam=4,lr=1 --ref ref.txt")["systems"]
    assert [system["name"] for system in systems] == ["beam=4,lr=1", "wide"]


def test_documents_are_resampled_not_segments():
    # Twenty segments that all improve are strong evidence; two documents that both improve are a coin toss.
    texts = {"worse": ["la casa"] * 20, "better": ["la casa roja"] * 20}
    settings = {"references": [texts["better"]], "metrics": "rouge_l", "significance": "randomization"}
    by_document = docweft.score(texts, docids=["a"] * 10 + ["b"] * 10, **settings)
    assert by_document.systems[1].p_values["rouge_l"] == pytest.approx(0.5, abs=0.02)
    assert docweft.score(texts, **settings).systems[1].p_values["rouge_l"] < 0.001


def test_a_weak_test_is_pointed_out(command):
    arguments = ["score", "good.txt", "poor.txt", "--ref", "ref.txt", "--significance", "bootstrap"]
    assert "segments are resampled" in command(*arguments, "--metrics", "ulc,ttr")[2]
    assert "so few documents (2)" in command(*arguments, "--docids", "ids")[2]


def test_variety_needs_only_the_translation(scored):
    [system] = scored("good.txt --docids ids")["systems"]
    assert list(system["scores"]) == ["ttr", "ovix"]
    assert system["scores"]["ttr"] == (5 + 7) / (7 + 9)


def test_document_measures_on_real_annotation(scored):
    Path("terms.tsv").write_text("desk\tmesa\n", encoding="utf-8")
    inputs = "--source src.txt --ref ref.txt --docids ids --from en --to es --glossary terms.tsv"
    systems = scored(f"good.txt poor.txt {inputs} --metrics all --significance randomisation")["systems"]
    expected = {"hhi": [1, 0.75], "ltcr": [100, 50], "split_terms": [0, 50], "term_success": [100, 50]}
    assert {name: [system["scores"][name] for system in systems] for name in expected} == expected
    assert systems[0]["scores"]["agreement_faults"] == 0 < systems[1]["scores"]["agreement_faults"]
    assert systems[1]["p_values"]["hhi"] == 1


def test_document_measures_without_a_reference(scored):
    [system] = scored("poor.txt --source src.txt --from en --to es")["systems"]
    assert system["scores"]["f_amb"] == 2 / 17
    assert "split_terms" not in system["scores"]


@pytest.mark.parametrize(
    "saved",
    [
        "\r\n".join(GOOD).encode("utf-8-sig"),
        "\n".join([*GOOD, "", " ", ""]).encode("utf-16"),
        unicodedata.normalize("NFD", "\n".join(GOOD)).encode(),
    ],
    ids=["windows", "blank-lines-at-the-end", "decomposed"],
)
def test_how_a_file_was_saved_changes_nothing(scored, saved):
    clean = scored("good.txt --ref ref.txt --metrics papers,chrf")
    Path("good.txt").write_bytes(saved)
    assert scored("good.txt --ref ref.txt --metrics papers,chrf") == clean


def test_a_blank_translation_keeps_its_line(scored):
    lines = [GOOD[0], "", GOOD[2], ""]
    Path("gaps").write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert scored("gaps --ref ref.txt")["systems"][0]["scores"]["bleu"] == pytest.approx(
        bleu(lines, REFERENCE)
    )


def test_the_outputs_name_picks_the_table(command):
    assert command("score", "good.txt", "--ref", "ref.txt", "-o", "t.tex", "--report", "r.html") == (
        0,
        "",
        "",
    )
    assert Path("t.tex").read_text().startswith(r"\begin{tabular}")
    assert f"{bleu(GOOD, REFERENCE):.2f}" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--ref ref.txt", "at least one translation"),
        ("absent --ref ref.txt", "cannot read absent"),
        ("short --ref ref.txt", "short has 1 lines, but ref.txt has 4"),
        ("good.txt --ref ref.txt --docids short", "short has 1 lines"),
        ("empty --ref empty", "nothing to score"),
        ("good.txt --metrics bleu", "bleu needs a reference"),
        ("good.txt --ref ref.txt --metrics blue", "no metric 'blue'"),
        ("good.txt --source src.txt --metrics agreement_faults", "some need --from and --to"),
        ("good.txt --metrics hhi", "give --source"),
        ("good.txt --source src.txt --metrics hhi", "give --from and --to"),
        ("good.txt --source src.txt --from en --to es --metrics split_terms", "give --ref"),
        ("good.txt --source src.txt --from en --to es --metrics term_success", "give --glossary"),
        ("good.txt --ref ref.txt --tokenizer spm", "unknown tokenizer"),
        ("good.txt --ref ref.txt -o ref.txt", "would be overwritten"),
        ("runs=good.txt,poor.txt --ref ref.txt --report poor.txt", "would be overwritten"),
        ("good.txt --ref ref.txt -o out --report out", "two outputs"),
    ],
)
def test_bad_input(command, arguments, message):
    Path("short").write_text("Una línea.\n", encoding="utf-8")
    Path("empty").touch()
    status, output, error = command("score", *arguments.split())
    assert (status, output) == (2, "")
    assert message in error


def test_only_what_is_asked_for_is_loaded():
    script = "import sys; from docweft import cli; cli.run(sys.argv[1:]); print(*sys.modules)"
    arguments = "score good.txt --ref ref.txt --source src.txt --from en --to es --metrics bleu,chrf,ttr"
    output = subprocess.check_output([sys.executable, "-c", script, *arguments.split()], text=True)
    assert "BLEU" in output
    assert {"spacy", "numba", "ctranslate2", "jinja2"}.isdisjoint(output.split())


def test_blocks_and_workers_do_not_change_the_scores(command, monkeypatch):
    pytest.importorskip("distributed")
    arguments = "score good.txt --ref ref.txt --source src.txt --from en --to de"
    arguments += " --metrics bleu,chrf,split_terms,hhi"
    Path("own.ids").write_text("\n".join("a" * 2 + "b" * (len(REFERENCE) - 2)))
    arguments += " --docids own.ids --per-document --json"
    alone = command(*arguments.split())
    monkeypatch.setattr("docweft.metrics.evaluation._BLOCK", 2)
    monkeypatch.setattr("docweft.metrics.measuring._BATCH", 2)
    assert alone[0] == 0
    assert command(*arguments.split(), "--jobs", "2")[:2] == alone[:2]
