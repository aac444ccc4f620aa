from docweft.runtime.jit import compiled


def test_a_function_whose_code_has_nowhere_to_be_kept_still_compiles():
    namespace = {}
    exec("def double(number): return 2 * number", namespace)
    assert compiled(namespace["double"])(21) == 42


def test_compiling_is_announced_once(caplog, monkeypatch):
    monkeypatch.setattr("docweft.runtime.jit._CompileNotice.given", False)
    namespace = {}
    exec("def one(): return 1\ndef two(): return 2", namespace)
    with caplog.at_level("INFO", "docweft"):
        assert compiled(namespace["one"])() + compiled(namespace["two"])() == 3
    assert caplog.messages == ["compiling for this machine (first use only)"]
