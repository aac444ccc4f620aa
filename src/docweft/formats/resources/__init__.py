"""The files that hold an application's strings by key.

A format's module only finds the `Member`s of its file. `file.py` makes segments of them and writes their
translation, and `paired.py` joins a source with a translation that exists.
"""
