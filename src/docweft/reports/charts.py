"""Lays out simple charts. `templates/study.html` draws them as SVG."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, isnan, log10
from typing import Literal, NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 60, 985, 18, 250
_WIDEST_BAR, _DIGIT_WIDTH = 40, 7


class Point(NamedTuple):
    x: float
    y: float
    label: str = ""


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    label: str
    value: str
    """Empty where the bar is too narrow for it."""


class Axis:
    """Covers the values in about `steps` round steps, and maps them to places from `start` to `end`."""

    def __init__(
        self, values: Iterable[float], start: float, end: float, steps: int, whole: bool = False
    ) -> None:
        known = [value for value in values if not isnan(value)] or [0]
        low, high = min(known), max(known)
        rough = (high - low if high - low > 1e-6 else abs(high) or 1) / steps
        power = 10 ** floor(log10(rough))
        step = max(next(power * n for n in (1, 2, 5, 10) if power * n >= rough), whole)
        first = floor(low / step)
        self.values = [n * step for n in range(first, max(ceil(high / step), first + 1) + 1)]
        self._start, self._end = start, end

    def place(self, value: float) -> float:
        share = (value - self.values[0]) / (self.values[-1] - self.values[0])
        return round(self._start + share * (self._end - self._start), 2)

    def ticks(self) -> list[tuple[float, str]]:
        return [(self.place(value), f"{value:g}") for value in self.values]


@dataclass(frozen=True)
class Chart:
    title: str
    kind: Literal["bars", "lines", "dots"]
    x_title: str
    y_title: str
    series: Mapping[str, Sequence[Point]]
    categories: Sequence[str] = ()
    """The names of x = 0, 1, ..., where the series' bars stand side by side."""
    bar_width: float = 1
    """Without categories, in units of x."""

    @cached_property
    def points(self) -> dict[str, list[Point]]:
        return {
            name: [point for point in points if not isnan(point.x + point.y)]
            for name, points in self.series.items()
        }

    @property
    def has_values(self) -> bool:
        return any(self.points.values())

    @cached_property
    def x(self) -> Axis:
        values = [point.x for points in self.points.values() for point in points]
        if self.kind == "bars":
            values.append(max(values) + self.bar_width)
        return Axis(values, LEFT, RIGHT, 8, _are_whole(values))

    @cached_property
    def y(self) -> Axis:
        values = [point.y for points in self.points.values() for point in points]
        return Axis([0, *values] if self.kind == "bars" else values, BOTTOM, TOP, 5, _are_whole(values))

    def x_ticks(self) -> list[tuple[float, str]]:
        return [(self._middle(at), name) for at, name in enumerate(self.categories)] or self.x.ticks()

    def _middle(self, category: float) -> float:
        return LEFT + (RIGHT - LEFT) * (category + 0.5) / len(self.categories)

    def bars(self, name: str) -> Iterator[Bar]:
        number, count = list(self.series).index(name), len(self.series)
        for x, y, label in self.points[name]:
            if self.categories:
                width = min(0.8 * (RIGHT - LEFT) / len(self.categories) / count, _WIDEST_BAR)
                left = self._middle(x) + width * (number - count / 2)
            else:
                left = self.x.place(x)
                width = self.x.place(x + self.bar_width) - left
            value = str(y) if isinstance(y, int) else f"{y:.3g}"
            value *= _DIGIT_WIDTH * len(value) <= width
            yield Bar(round(left, 2), self.y.place(y), round(max(0.92 * width, 0.6), 2), label, value)

    def places(self, name: str) -> list[Point]:
        return [Point(self.x.place(x), self.y.place(y), label) for x, y, label in self.points[name]]


def _are_whole(values: Iterable[float]) -> bool:
    return all(isinstance(value, int) for value in values)
