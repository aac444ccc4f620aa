import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from docweft import cli
from docweft.document import LanguagePair
from docweft.engines.loading import load_engine

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_sessionfinish(session):
    """CI has all the data and programs, so a skip there hides something."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and (skipped := reporter.stats.get("skipped")):
        for report in skipped:
            reporter.write_line(f"\nskipped in CI: {report.nodeid}: {report.longrepr[-1]}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def shared():
    """The folder of public corpora and peers' outputs that lies beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the public data in ../shared")
    return folder


@pytest.fixture
def command(capsys):
    """Runs the command line in this process; gives the exit status, standard output and standard error."""

    def run(*arguments):
        status = cli.run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def t5():
    """Gives t5-small from English into a language."""
    return cache(lambda language: load_engine("google-t5/t5-small", LanguagePair("en", language), "cpu"))


@pytest.fixture
def bitext():
    """Annotates `source | target` lines, from English."""

    def annotated(language, *lines):
        from docweft.language.annotation import Annotator

        sources, targets = zip(*(line.split(" | ") for line in lines), strict=True)
        return Annotator(LanguagePair("en", language)).pairs(sources, targets)

    return annotated


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(autouse=True, scope="session")
def private_data(tmp_path_factory):
    """No test, and no process that one starts, writes into the user's data folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOCWEFT_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def private_journals(monkeypatch, tmp_path_factory):
    """Models come from the user's cache, but no test leaves a job there."""
    monkeypatch.setattr("docweft.pipeline.jobs.journal.cache_folder", tmp_path_factory.getbasetemp)
