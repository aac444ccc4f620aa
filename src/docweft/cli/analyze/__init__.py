"""`docweft analyze`: each study is the function `run` in the module of its name."""

from cyclopts import App

STUDIES = {
    "consistency": "Measure how steadily repeated words are translated, by part of speech.",
    "implicitation": "Count the connectives that translations leave out, or add.",
    "tightness": "Measure how closely the words of a text are associated.",
    "pmi": "Build the store of word associations that `tightness` needs.",
    "segmentation": "Measure how far annotators agree on meaning units.",
}

run = App(name="analyze", help="Study a translation with the methods of the literature.")
for position, (name, summary) in enumerate(STUDIES.items()):
    run.command(f"docweft.cli.analyze.{name}:run", name=name, help=summary, sort_key=position)
