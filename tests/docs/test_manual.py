"""Runs the examples of README.md and docs/, each page in a folder of its own, on the files of stock.py."""

import argparse
import importlib.util
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

import docweft
from tests.docs import stock
from tests.docs.stock import ROOT
from tests.engines.servers import ChatServer, running

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAM = re.compile(r"^(docweft|python|pip|make|curl) ", re.MULTILINE)
ADDRESS = re.compile(r"\w+://[^/\s\"']+")
OUTPUT = re.compile(r"""(?:\s(?:-o|--report|--n-best|--snapshots|>) |\b(?:output|report)=")([^\s"]+)""")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def inline(page, kind):
    return [child for token in tokens(page) for child in token.children or () if child.type == kind]


def examples(page):
    """Each is Python code, or one shell command. A block without a language may also be an output."""
    for token in tokens(page):
        if token.info == "python":
            yield "python", token.content
        elif token.type in ("fence", "code_block") and (token.info == "sh" or PROGRAM.search(token.content)):
            lines = re.split(r"\n| && ", token.content.replace("\\\n", " "))
            yield from (("sh", line) for line in lines if shlex.split(line, comments=True))


class Reader:
    """Follows one page. Whatever an example connects to is started here, on loopback."""

    def __init__(self, command, stack):
        self.command, self.stack = command, stack
        self.variables, self.server_url = {"docweft": docweft}, None
        self.printed = ""

    def run(self, language, text):
        outputs = set(OUTPUT.findall(text))
        for name in outputs:
            shutil.rmtree(name, ignore_errors=True)  # A page may show two ways to make one model.
        for name in set(re.findall(r"[\w./-]+", text)) - outputs:
            stock.provide(name)
        if language == "python":
            self.code(text)
        else:
            program, *arguments = shlex.split(text, comments=True)
            assert PROGRAM.match(f"{program} "), "teach this test the program"
            getattr(self, program)(*(ADDRESS.sub(self.stand_in, each) for each in arguments))
        assert [name for name in outputs if not (Path(name).exists() and Path(name).stat().st_size)] == []

    def code(self, text):
        assert not ADDRESS.search(text), "give the address a stand-in"
        if saved := re.match(r"# (\w+\.py)\n", text):
            Path(saved[1]).write_text(text, "utf-8")
        exec(re.sub(r"jobs=\d+", "jobs=2", text), self.variables)

    def docweft(self, *arguments):
        if arguments[0] == "serve":
            return self.serve(arguments)
        if any(each.startswith("cmd:apertium") for each in arguments) and not shutil.which("apertium"):
            return None
        arguments, _, redirected = re.sub(r"--jobs \d+", "--jobs 2", shlex.join(arguments)).partition(" '>' ")
        status, output, messages = self.command(*shlex.split(arguments))
        assert status == 0 or (status == 1 and arguments.startswith("check")), messages
        assert output or messages or "-o " in arguments
        self.printed += output
        return redirected and Path(redirected).write_text(output, "utf-8")

    def serve(self, arguments):
        command = [sys.executable, "-m", "docweft", *arguments, "--port", "0"]
        process = self.stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        self.stack.callback(process.terminate)
        started = next((line for line in process.stderr if "serving on" in line), None)
        assert started
        self.server_url = ADDRESS.search(started)[0]

    def stand_in(self, address):
        if address[0] == "http://127.0.0.1:5000" and self.server_url:
            return self.server_url
        if address[0] == "http://localhost:8080":
            server = self.stack.enter_context(running(ChatServer()))
            server.french = dict(zip(stock.ENGLISH, stock.FRENCH, strict=True))
            return server.address
        assert address[0] == "tcp://scheduler:8786", "give the address a stand-in"
        from distributed import LocalCluster

        options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
        cluster = LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **options)
        return self.stack.enter_context(cluster).scheduler_address

    def curl(self, *arguments):
        assert any(each.startswith(f"{self.server_url}/") for each in arguments)
        if shutil.which("curl"):
            subprocess.run(["curl", "--silent", "--fail", "--noproxy", "*", *arguments], check=True)

    def make(self, *targets):
        """Running them would start these tests again."""
        assert set(targets) <= set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))

    def pip(self, *arguments):
        """Nothing is installed, but the extras must exist."""
        extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
        assert arguments[0] == "install"
        for named in re.findall(r"\[(.*?)\]", " ".join(arguments)):
            assert set(named.split(",")) <= set(extras)

    def python(self, *arguments):
        start_script(*arguments)


class Parsed(Exception):
    pass


def start_script(*arguments):
    """Benchmarks and experiments take minutes, so they are imported, and stopped after `parse_args`."""
    assert arguments[0] == "-m"
    name = arguments[1]
    if importlib.util.find_spec(name).submodule_search_locations:
        name += ".__main__"
    if "parse_args" not in Path(importlib.util.find_spec(name).origin).read_text("utf-8"):
        importlib.import_module(name)
        return
    parse = argparse.ArgumentParser.parse_args

    def stop(parser):
        raise Parsed(parse(parser))

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Parsed):
        patch.setattr(argparse.ArgumentParser, "parse_args", stop)
        patch.setattr(sys, "argv", list(arguments[1:]))
        patch.delitem(sys.modules, name, raising=False)
        runpy.run_module(name, run_name="__main__")


def the_table_is_all_that_fix_changed(page, reader):
    text = (ROOT / "examples/bicycle-hire.draft.fr.md").read_text("utf-8")
    rows = re.findall(r"^\| .* \| (.*\*\*.*) \| (.*\*\*.*) \|$", page.read_text("utf-8"), re.MULTILINE)
    for before, after in rows:
        assert before.replace("**", "") in text
        text = text.replace(before.replace("**", ""), after.replace("**", ""))
    assert rows and text == Path("location.md").read_text("utf-8")


def the_quotations_are_what_came_out(page, reader):
    [findings] = (token.content for token in tokens(page) if token.type == "code_block")
    assert all(line in " ".join(reader.printed.split()) for line in findings.splitlines())
    [paragraph] = re.findall(r"^> (.*)", page.read_text("utf-8"), re.MULTILINE)
    updated = Path("location.md").read_text("utf-8")
    assert all(words in updated for words in (paragraph, "Après la balade", "trois sœurs"))


SHOWN = {"README.md": the_table_is_all_that_fix_changed, "quick-start.md": the_quotations_are_what_came_out}


@each_page
def test_examples_run(page, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        reader = Reader(command, stack)
        for language, text in examples(page):
            try:
                reader.run(language, text)
            except Exception as error:
                error.add_note(f"{page.name}: {text}")
                raise
    if page.name in SHOWN:
        SHOWN[page.name](page, reader)


def test_the_demo_shows_a_fix_and_an_update(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "400")
    runpy.run_path(str(ROOT / "examples/demo.py"))["main"]()
    shown = capsys.readouterr().out
    assert re.search("Le magasin ouvre.*La boutique ouvre", shown)
    assert re.search("la bicyclette.*Le dépôt.*le vélo dans nos nouvelles boutiques. La caution", shown)


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {ROOT / link.attrs["href"] for link in inline(PAGES[0], "link_open")}


def test_the_exported_names_are_those_of_the_manual():
    table = re.findall(r"^\| \[.* \| (`.*`) \|$", (ROOT / "docs/python.md").read_text("utf-8"), re.MULTILINE)
    assert {"DocweftError", *re.findall(r"\w+", " ".join(table))} == set(docweft.__all__)
    assert all(getattr(docweft, name).__name__ == name for name in docweft.__all__)


def test_troubleshooting_quotes_real_messages():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    quoted = re.findall(r"^\| “(.*?)”", (ROOT / "docs/troubleshooting.md").read_text("utf-8"), re.MULTILINE)
    assert quoted and [each for each in quoted if each not in source] == []


@each_page
def test_commands_in_the_prose_exist(page, command):
    """They may be fragments, so only their names and options are tried."""
    for code in inline(page, "code_inline"):
        if not PROGRAM.match(code.content) or code.content.endswith(".NAME"):
            continue
        program, *arguments = shlex.split(code.content)
        if program == "docweft":
            status, shown, _ = command(*arguments[: 2 if arguments[0] == "analyze" else 1], "--help")
            options = {each for each in arguments if each.startswith("-")}
            assert status == 0 and options <= set(re.findall(r"-[\w-]+", shown)), code.content
        else:
            getattr(Reader(command, None), program)(*arguments)


@each_page
def test_links_lead_somewhere(page):
    for link in inline(page, "link_open"):
        if not ADDRESS.match(link.attrs["href"]):
            name, _, anchor = unquote(link.attrs["href"]).partition("#")
            target = page.parent / name if name else page
            assert target.exists(), name
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize(
    "line",
    [
        "docweft score output.es --no-such-option",
        "docweft score unknown.es --ref reference.es",
        "python -m benchmarks.commands --sizes library",
        "pip install .[nothing]",
        "make nothing",
    ],
)
def test_a_faulty_example_is_noticed(line, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((AssertionError, SystemExit)):
        Reader(command, None).run("sh", line)
