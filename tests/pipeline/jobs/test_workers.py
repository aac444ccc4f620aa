"""Real Dask workers, on this machine."""

import os
import re
import shlex
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import docweft
from docweft.document import Document, Project, Segment, Text
from docweft.errors import InputError
from docweft.pipeline.jobs.parts import units_of
from docweft.pipeline.jobs.workers import spread, workers

distributed = pytest.importorskip("distributed")

# Its replies depend on the batch, as an int8 model's do. Once, it kills the worker that runs it.
ENGINE = """
import contextlib, os, signal, sys
lines = sys.stdin.read().splitlines()
with contextlib.suppress(FileNotFoundError):
    os.remove(sys.argv[1])
    os.kill(os.getppid(), signal.SIGKILL)
for line in lines:
    print("Une phrase", "très " * (len(lines) % 2) + "courte", *[w for w in line.split() if w[0] == "X"])
"""


@pytest.mark.skipif(os.name == "nt", reason="kills with a POSIX signal")
def test_output_equals_one_processs_even_if_a_worker_dies(tmp_path, monkeypatch):
    monkeypatch.setattr("docweft.pipeline.jobs.parts._UNIT_SHARE", 0.0005)
    lines = [f"A short sentence on {word} ." for word in ["cats", "dogs", "cats", "birds", "cats"] * 2]
    (tmp_path / "in.txt").write_text("\n".join(lines))
    (tmp_path / "ids").write_text("\n".join("abbcccddef"))
    engine = "cmd:" + shlex.join([sys.executable, "-c", ENGINE, str(tmp_path / "kill")])

    def translated(**options):
        options |= {
            "target_language": "fr",
            "engine": engine,
            "docids": tmp_path / "ids",
            "sentence_level": True,
        }
        return docweft.translate(tmp_path / "in.txt", **options).files[0].text

    alone = translated()
    assert len(set(alone.splitlines())) == 2
    with workers(jobs=2):
        assert len(set(spread(lambda _: os.getpid(), range(8))) - {os.getpid()}) >= 1
        (tmp_path / "kill").touch()
        assert translated(output=tmp_path / "out.txt") == alone
        assert not (tmp_path / "kill").exists()
        markdown = "Some **bold** text with `code`.\n"
        assert (
            docweft.translate_text(
                markdown, target_language="de", format="markdown", engine="cmd:cat", sentence_level=True
            )
            == markdown
        )
        with pytest.raises(InputError, match="runes"):
            list(spread(docweft.formats.registry.read_file, [tmp_path / "runes.txt"]))


@pytest.fixture(scope="module")
def address():
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster.scheduler_address


def test_a_folder_is_drafted_and_finished_part_by_part(address, tmp_path, monkeypatch):
    monkeypatch.setattr("docweft.pipeline.jobs.parts.PART_LENGTH", 50)
    (folder := tmp_path / "in").mkdir()
    (folder / "a.md").write_text(
        "Our **company** makes shoes.\n\nThe company was sued.\n\nCan you come, Mrs Brown?\n"
    )
    (folder / "b.md").write_text(
        "He left the company.\n\nThe company pays a dividend.\n\nThe company was sued.\n"
    )
    steps = []

    def counted(function, tasks):
        return spread(function, (steps.append(function.func.__name__) or task for task in tasks))

    def translated(name):
        options = {"target_language": "fr", "engine": "google-t5/t5-small", "output": tmp_path / name}
        return [file.text for file in docweft.translate(folder, **options).files]

    alone = translated("alone")
    assert len(set(re.findall("société|entreprise|compagnie", "".join(alone)))) == 1
    monkeypatch.setattr("docweft.pipeline.jobs.remote.spread", counted)
    with workers(cluster=address):
        assert translated("spread") == alone
        assert steps.count("_taken") == 2 * steps.count("_drafted") > 4
        steps.clear()
        assert translated("spread") == alone
        assert "_drafted" not in steps


@pytest.mark.parametrize("part_length", [60, 1000])
def test_check_finds_the_same_in_a_long_text_and_a_short_one(address, monkeypatch, part_length):
    monkeypatch.setattr("docweft.pipeline.jobs.parts.PART_LENGTH", part_length)
    source = ["The white house is big.", "Type {name} in the shop.", "It costs 25 euros.", "The shop is old."]
    target = [
        "La maison blanc est grande.",
        "Tapez dans le magasin.",
        "Cela coûte 52 euros.",
        "La boutique est vieille.",
    ]
    alone = docweft.check(source, target, target_language="fr")
    assert {"agreement", "placeholder", "omission"} <= {finding.kind for finding in alone.findings}
    with workers(cluster=address):
        assert docweft.check(source, target, target_language="fr") == alone


def test_bad_options():
    for options in ({"jobs": 0}, {"jobs": 2, "cluster": "tcp://127.0.0.1:1"}, {"cluster": "nonsense://x"}):
        with pytest.raises(InputError), workers(**options):
            pass


@given(st.lists(st.integers(0, 30_000), max_size=40))
def test_units_keep_the_documents_in_order_and_end_small(lengths):
    documents = [Document("", [Segment(Text("x" * length))]) for length in lengths]
    units = units_of(Project(documents))
    assert [document for unit in units for document in unit.documents] == documents
    sizes = [sum(len(one.segments[0].text.plain) for one in unit.documents) for unit in units]
    assert all(size <= 60_000 for size in sizes)
    assert len(units) <= 1 or sum(lengths) > 60_000
    assert sum(lengths) <= 240_000 or sizes[-1] <= 30_000  # only a large job dwindles
