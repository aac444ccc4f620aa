import shlex
import sys

import pytest

from docweft.engines.command import CommandEngine
from docweft.engines.protocol import Request
from docweft.errors import EngineError, InputError


def python(code):
    return CommandEngine(shlex.join([sys.executable, "-c", code]))


def test_text_is_data_and_stays_one_line():
    engine = python("import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())")
    replies = engine.translate([Request("$(rm x); é\u2028b"), Request("z" * 200_000)])
    assert [reply[0].text for reply in replies] == ["$(rm x); é b", "z" * 200_000]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print('one')", "was given 2 lines and wrote 1"),
        ("raise SystemExit('no such model')", "status 1: no such model"),
        ("import sys; sys.stdout.buffer.write(b'\\xe9\\n\\xe9\\n')", "must write UTF-8"),
    ],
)
def test_failures_are_named(code, message):
    with pytest.raises(EngineError, match=message):
        python(code).translate([Request("a"), Request("b")])


@pytest.mark.parametrize("command", ["", "no-such-program-here", "cat 'unclosed"])
def test_unusable_commands(command):
    with pytest.raises(InputError):
        CommandEngine(command)


def test_a_hung_program_is_stopped(monkeypatch):
    monkeypatch.setenv("DOCWEFT_COMMAND_TIMEOUT", "1")
    with pytest.raises(EngineError, match="not finished after 1 s"):
        python("import time; time.sleep(600)").translate([Request("a")])
