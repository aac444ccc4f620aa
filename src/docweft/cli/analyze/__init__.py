"""`docweft analyze`."""

from docweft.cli.commands import Commands

STUDIES = ["consistency", "implicitation", "tightness", "pmi", "segmentation"]

run = Commands(__name__, STUDIES, help="Study a translation with the methods of the literature.")
