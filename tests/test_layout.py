import re
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from docweft.discourse.coverage import covers, served
from docweft.document import LanguagePair
from docweft.language.locales import languages_with, locale_file, locale_has


def test_no_modules_import_each_other_even_inside_functions():
    graph = grimp.build_graph("docweft", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_what_only_an_extra_installs_is_imported_only_for_its_task():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    graph = grimp.build_graph(
        "docweft", include_external_packages=True, exclude_type_checking_imports=True, cache_dir=None
    )
    tasks = {
        "server": "docweft.server.",
        "cluster": "docweft.pipeline.jobs.",
        "train": "docweft.training.aligning",
        "convert": "docweft.engines.neural.multilingual",
    }
    for extra, task in tasks.items():
        packages = {re.split("[<>=]", each)[0] for each in project["optional-dependencies"][extra]}
        users = {
            user for one in packages & graph.modules for user in graph.find_modules_that_directly_import(one)
        }
        assert users and [user for user in users if not user.startswith(task)] == []


def test_a_phenomenon_serves_the_languages_that_have_its_file():
    assert served("tense.toml") == "French and Spanish"
    assert covers(LanguagePair("en", "fr-CA"), "tense.toml")
    assert not covers(LanguagePair("en", "de"), "tense.toml")
    assert not covers(LanguagePair("de", "fr"), "tense.toml")


def test_a_language_has_the_grammar_that_its_other_files_need():
    for file in ("address.py", "agreement.npz", "tense.toml"):
        assert languages_with(file)
        assert all(locale_has(language, "grammar.py") for language in languages_with(file))
    for language in (*languages_with("people.toml"), *languages_with("pronouns.toml")):
        assert locale_has(language, "grammar.py") or locale_has(language, "forms.toml")


def test_every_trait_is_explained():
    legend = locale_file("en", "traits.toml").read_text(encoding="utf-8")
    for language in languages_with("traits.toml"):
        lines = locale_file(language, "traits.toml").read_text(encoding="utf-8").splitlines()
        assert all(f"# {line.split()[0]} " in legend for line in lines if line[:1].isalpha())
