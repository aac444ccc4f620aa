from docweft.jit import compiled


def test_a_function_whose_code_has_nowhere_to_be_kept_still_compiles():
    namespace = {}
    exec("def double(number): return 2 * number", namespace)
    assert compiled(namespace["double"])(21) == 42
