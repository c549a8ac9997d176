"""What the parts measure, and the tables that show it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..report import table


class Figure(NamedTuple):
    """A row of a table."""

    what: str
    value: float
    show: Callable[[float], str]
    rival: str = ""
    """What does the same work, if that was measured in the same run."""
    rival_value: float = 0

    @property
    def share(self) -> str:
        """The value over the rival's."""
        return _ratio(self.value, self.rival_value)


def print_figures(
    title: str, figures: Sequence[Figure], beside: str | None, earlier: Mapping[str, Figure]
) -> None:
    """Print a table. With another version `beside`, its `earlier` figures get further columns."""
    has_rivals = any(figure.rival for figure in figures)
    head, rows = ["", "Feedwatch", *["Beside", "Share"] * has_rivals], []
    if beside:
        head += [beside, *[f"Share of {beside}"] * has_rivals, f"Over {beside}"]
    for figure in figures:
        row = [figure.what, figure.show(figure.value)]
        if has_rivals:
            rival = f"{figure.rival}: {figure.show(figure.rival_value)}" if figure.rival else ""
            row += [rival, figure.share]
        if old := earlier.get(figure.what):
            row += [old.show(old.value), *[old.share] * has_rivals, _ratio(figure.value, old.value)]
        rows.append(row + [""] * (len(head) - len(row)))
    table(title, head, rows)


def _ratio(value: float, other: float) -> str:
    return f"{value / other:.2f}" if other else ""
