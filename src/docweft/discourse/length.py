"""Translations that do not fit: longer than the file allows, or shown too briefly to be read."""

from collections.abc import Iterator

from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon
from docweft.discourse.segment_pairs import segment_pairs
from docweft.document import Segment, Span
from docweft.language.typography import conventions

_READING_SPEED = 21
_TOLERANCE = 1.1


class Length(Phenomenon):
    name = "length"

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        for both in segment_pairs(bitext):
            if not both.is_draft and (message := too_long(both.target.text, both.segment)):
                whole = Span(0, len(both.target.text))
                yield both.placed(Fault("length", "error", message, 0, whole, rule="max-length"))
        yield from self._hurried_cues(bitext)

    def _hurried_cues(self, bitext: Bitext) -> Iterator[Fault]:
        """Where the source is as hard to keep up with, the timing is at fault, and that is a note."""
        limits = [
            conventions(locale).get("reading_speed", _READING_SPEED)
            for locale in self.brief.languages.locales
        ]
        seen: set[Segment] = set()
        for sentence, pair in enumerate(bitext):
            start = 0
            for cue, part in pair.target_parts:
                span = Span(start, min(start + part.end - part.start, len(pair.target.text)))
                start = min(span.end + 1, len(pair.target.text))
                if cue in seen or (speed := _speed(cue)) <= limits[1]:
                    continue
                seen.add(cue)
                own = _speed(pair.segment) / limits[0] if pair.segment else 0
                is_grave = speed / limits[1] > max(own, 1) * _TOLERANCE
                message = f"the subtitle has {speed:.0f} characters a second; {limits[1]} can be read"
                yield Fault(
                    "length", "warning" if is_grave else "note", message, sentence, span, rule="reading-speed"
                )


def too_long(translation: str, segment: Segment) -> str | None:
    if segment.max_length is None or len(translation) <= segment.max_length:
        return None
    return f"the translation has {len(translation)} characters, and the limit is {segment.max_length}"


def _speed(cue: Segment) -> float:
    return len(cue.text.plain) / cue.seconds if cue.seconds and cue.seconds > 0 else 0
