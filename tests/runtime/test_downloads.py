"""Mirrors, and no network at all."""

import hashlib
import json
import tarfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from docweft.errors import ModelError
from docweft.language.locales.fr.grammar import French
from docweft.runtime.hub import fetch_model
from docweft.runtime.package_index import Release
from docweft.runtime.spacy_packages import fetch_pipeline
from tests.engines.servers import running


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def mirror(tmp_path):
    """Serves the folder `mirror`."""
    (tmp_path / "mirror").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with running(ThreadingHTTPServer(("127.0.0.1", 0), handler)) as server:
        yield f"http://127.0.0.1:{server.server_port}"


def packed(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, f"w:{path.suffix[1:]}") as archive:
        for name, text in files.items():
            (path.parent / "member").write_text(text)
            archive.add(path.parent / "member", name)
    return hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "mirror" / "simple" / "some-words" / "some-words-1.tar.gz"
    digest = packed(path, {"some-words-1/words/data/list": "eau", "some-words-1/setup.py": "1 / 0"})
    (path.parent / "index.html").write_text(f'<a href="{path.name}#sha256={digest}">{path.name}</a>')
    return Release("some-words", "1", path.name, digest, "words/data")


def test_a_word_list_comes_from_the_index_that_pip_is_set_to(mirror, words, tmp_path, monkeypatch):
    for name in ("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "pip.conf").write_text(f"[global]\nindex-url = {mirror}/simple\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    with words.data_folder() as folder:
        assert {path.name: path.read_text() for path in folder.iterdir()} == {"list": "eau"}


def test_a_word_list_is_checked_and_a_password_is_not_shown(mirror, words, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", mirror.replace("//", "//me:sesame@") + "/simple")
    with pytest.raises(ModelError, match="damaged"), words._replace(sha256="0").data_folder():
        pass
    with pytest.raises(ModelError, match="404") as raised, words._replace(package="other").data_folder():
        pass
    assert "sesame" not in str(raised.value)


@pytest.mark.parametrize("setting", ["DOCWEFT_CONDA_CHANNEL", "CONDA_CHANNEL_ALIAS", "CONDARC"])
def test_a_tagger_comes_from_the_users_channel(mirror, tmp_path, monkeypatch, setting):
    name = "xx_core_web_sm"
    path = tmp_path / "mirror" / "conda-forge" / "noarch" / f"spacy-model-{name}-3.8.0-0.tar.bz2"
    inside = f"site-packages/{name}"
    digest = packed(path, {f"{inside}/meta.json": '{"license": "MIT"}', f"{inside}/{name}-3.8.0/config": "!"})
    record = {"name": f"spacy-model-{name}", "version": "3.8.0", "build": "0", "build_number": 0}
    index = {"info": {"subdir": "noarch"}, "packages": {path.name: record | {"sha256": digest}}}
    (path.parent / "repodata.json").write_text(json.dumps(index))
    (tmp_path / "condarc").write_text(f"channel_alias: {mirror}\n")
    values = {
        "DOCWEFT_CONDA_CHANNEL": path.parents[1],
        "CONDA_CHANNEL_ALIAS": mirror,
        "CONDARC": tmp_path / "condarc",
    }
    for each in (*values, "MAMBA_CHANNEL_ALIAS"):
        monkeypatch.delenv(each, raising=False)
    monkeypatch.setenv(setting, str(values[setting]))
    assert (fetch_pipeline(name) / "config").read_text() == "!"


def test_offline_the_hubs_cache_serves_and_anything_else_is_refused_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    snapshot = tmp_path / "models--some--model" / "snapshots" / "abc"
    for path in (
        snapshot / "config.json",
        snapshot / "pytorch_model.bin",
        snapshot.parents[1] / "refs" / "main",
    ):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("abc")
    assert fetch_model("some/model", ["config.json", "*.spm", "README.md"]) == snapshot
    for fetch in (
        lambda: fetch_model("some/model", ["sentencepiece.model"]),
        lambda: fetch_model("other/model", []),
        lambda: fetch_pipeline("en_core_web_sm"),
        lambda: French.package._replace(version="0").data_folder().__enter__(),
    ):
        with pytest.raises(ModelError, match=r"HF_HUB_OFFLINE forbids a download; `docweft models fetch`"):
            fetch()
