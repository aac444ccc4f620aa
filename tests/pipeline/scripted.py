"""An engine that follows a script, for faults that no real model makes on demand."""

from docweft.engines.protocol import Candidate


class ScriptedEngine:
    """Replies from a dictionary, and copies whatever is not in it."""

    name = fingerprint = "scripted"
    abilities = frozenset()

    def __init__(self, replies=()):
        self.replies, self.seen = dict(replies), []

    def can_copy(self, text):
        return all(character.isascii() or "À" <= character <= "ÿ" for character in text)

    def translate(self, requests, n_best=1):
        self.seen += (request.text for request in requests)
        return [[Candidate(self.replies.get(request.text, request.text))] for request in requests]
