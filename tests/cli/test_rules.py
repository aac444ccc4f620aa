import pytest

import docweft
from docweft.errors import InputError

SIDES = ["Hello {name}!", "Open Acme Cloud (now)."], ["¡Hola {nombre}!", "Abra Acme Nube (ya."]
OPTIONS = {"target_language": "es", "kinds": ["placeholder", "typography"]}


def levels(**options):
    return {each.rule: each.severity for each in docweft.check(*SIDES, **OPTIONS, **options).findings}


def test_a_rule_is_switched_off_or_given_another_severity():
    assert levels() == {"changed-argument": "error", "unpaired-bracket": "warning"}
    assert levels(rules=["placeholder=off", "unpaired-bracket=error"]) == {"unpaired-bracket": "error"}
    assert levels(
        rules={"placeholder": "off", "changed-code": "note", "typography": "off"}, protect=["Cloud"]
    ) == {"changed-code": "note"}


def test_fix_leaves_what_is_switched_off():
    assert "{nombre}" in docweft.fix(*SIDES, **OPTIONS, rules="changed-argument=off").files[0].text


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("end-spaces=off", "choose from end-space"),
        ("end-space=of", "cannot be 'of'"),
        ("end-space", "a level"),
    ],
)
def test_a_mistyped_rule_is_refused(rules, message):
    with pytest.raises(InputError, match=message):
        levels(rules=rules)
