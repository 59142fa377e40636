"""What all charts share: size, colours, labels and the conversion to SVG.

Every plot is drawn at a phone's width, and the page puts plots side by side where they fit.
"""

import contextlib
import io
import itertools
import math
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from rich.cells import cell_len, chop_cells, set_cell_size

from jurybox.results.row import Row

# Okabe and Ito's colours, which stay apart for colour-blind readers. Shapes and dashes repeat
# what colour says, for print.
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#b0b0b0"
LINES: list[dict[str, Any]] = [
    {"color": BLUE, "marker": "o", "linestyle": "-"},
    {"color": ORANGE, "marker": "s", "linestyle": "--"},
    {"color": "#009e73", "marker": "^", "linestyle": ":"},
    {"color": "#000000", "marker": "D", "linestyle": "-."},
]
MAX_ROWS = 30

_WIDTH_INCHES, _LINE_INCHES, _LINE_CHARACTERS, _NAME_CHARACTERS = 3.6, 0.17, 42, 160
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.edgecolor": "#888888",
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "lines.markersize": 4.5,
}


@dataclass(frozen=True)
class Plot:
    title: str
    view_box: str
    drawing: str


@dataclass(frozen=True)
class Chart:
    """`reading` is the one sentence on how to read the `plots`."""

    title: str
    reading: str
    plots: list[Plot]


@contextlib.contextmanager
def style() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # The browser draws the text, with whatever font has the script.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def new_plot(height: float, title: str = "") -> Axes:
    title = wrapped(shorten(title, _NAME_CHARACTERS))
    height += _LINE_INCHES * title.count("\n")
    figure = Figure((_WIDTH_INCHES, height), layout="constrained")
    if title:
        figure.suptitle(title, x=0.01, ha="left", size=10)
    return figure.add_subplot()


def to_svg(axes: Axes) -> Plot:
    buffer = io.StringIO()
    figure = axes.get_figure(root=True)
    assert figure is not None
    with matplotlib.rc_context({"svg.hashsalt": "jurybox"}):
        figure.savefig(
            buffer, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
        )
    svg = buffer.getvalue()
    opening = re.search(r'<svg [^>]*viewBox="([^"]*)"[^>]*>', svg)
    assert opening is not None
    # The page sets the size, and group ids would repeat from one plot to the next.
    drawing = re.sub(r'<g id="[^"]*"', "<g", svg[opening.end() : svg.rindex("</svg>")])
    return Plot(" ".join(figure.get_suptitle().split()), opening[1], drawing)


def wrapped(text: str, width: int = _LINE_CHARACTERS) -> str:
    """Break text into lines of at most `width` cells."""
    return "\n".join(
        part for line in textwrap.wrap(text, width) for part in chop_cells(line, width)
    )


def shorten(text: str, width: int) -> str:
    """Fit text on one line of `width` cells, keeping both ends, since names often differ at the end.

    >>> shorten("a long judge name, v2", 12)
    'a long…e, v2'
    """
    text = " ".join(text.split())
    if cell_len(text) <= width:
        return text
    widths = itertools.accumulate(map(cell_len, reversed(text)))
    n_kept = sum(used <= (width - 1) // 2 for used in widths)
    return f"{set_cell_size(text, width // 2).rstrip()}…{text[-n_kept:]}"


def kept_apart(names: Sequence[str], width: int = _NAME_CHARACTERS) -> list[str]:
    """Shorten names, but never two to the same. Those keep the words that differ, or get a number.

    >>> kept_apart(["llama-v3-70b-instruct", "llama-v3-405b-instruct", "gpt"], 12)
    ['…70b…', '…405b…', 'gpt']
    """
    words = {name: re.findall(r"[^\W_]+", name) for name in names}
    labels: dict[str, str] = {}
    for name, own in words.items():
        label = shorten(name, width)
        if twins := [each for each in words if each != name and shorten(each, width) == label]:
            kept = (w if any(w not in words[twin] for twin in twins) else "…" for w in own)
            label = shorten(re.sub(" ?…[ …]*", "…", " ".join(kept)), width)
        if label == "…" or label in labels.values():
            label = shorten(f"{name} #{len(labels) + 1}", width)
        labels[name] = label
    return [labels[name] for name in names]


def as_percent(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda x, _: f"{round(100 * x, 6):zg}%"))


def legend(axes: Axes, n_columns: int = 2) -> None:
    """Add the legend below the plot, which grows by the lines that long names take."""
    figure, (handles, names) = axes.get_figure(root=True), axes.get_legend_handles_labels()
    assert figure is not None
    labels = [wrapped(name, _LINE_CHARACTERS - 6) for name in kept_apart(names)]
    figure.set_figheight(figure.get_figheight() + _LINE_INCHES * "".join(labels).count("\n"))
    figure.legend(handles, labels, loc="outside lower center", ncols=n_columns)


def interval_rows(
    rows: Sequence[tuple[str, Row, bool]],
    column: str,
    label: str,
    *,
    unit: Literal["rate", "points", "number"] | None = None,
    reference: float | None = None,
    crosses: str | None = None,
) -> Plot:
    """Draw (name, row, is_marked) as dots with any intervals. Names sit above, so they can be long.

    `crosses` names a second column to draw on each row.
    """
    texts = [wrapped(name) for name in kept_apart([name for name, *_ in rows])]
    edges = [0, *itertools.accumulate(0.44 + _LINE_INCHES * text.count("\n") for text in texts)]
    axes = new_plot(0.6 + edges[-1])
    for index, (_, row, is_marked) in enumerate(rows):
        value, low, high = (getattr(row, column + end, math.nan) for end in ("", "_low", "_high"))
        top, bottom, colour = edges[index], edges[index + 1], ORANGE if is_marked else BLUE
        axes.plot([low, high], [bottom - 0.12] * 2, color=colour, linewidth=2)
        axes.plot(value, bottom - 0.12, "D" if is_marked else "o", color=colour, markersize=6)
        if crosses and (cross := getattr(row, crosses)) is not None:
            axes.plot(cross, bottom - 0.12, "x", color=ORANGE, markersize=7, markeredgewidth=2)
        shade = "white" if index % 2 else "#f3f3f3"
        axes.axhspan(top, bottom, color=shade, linewidth=0, zorder=0)
        backing = {"facecolor": shade, "edgecolor": "none", "pad": 0.5}
        axes.text(
            0.005,
            top + 0.04,
            texts[index],
            transform=axes.get_yaxis_transform(),
            va="top",
            size=9.5,
            bbox=backing,
        )
    unit = unit or ("rate" if column.endswith("accuracy") else "points")
    if reference is not None or unit == "points":
        axes.axvline(reference or 0, color="#444444", linewidth=0.8, zorder=1.5)
    if unit == "rate":
        as_percent(axes.xaxis)
    elif unit == "number":
        axes.locator_params(axis="x", nbins=4)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(
            FuncFormatter(lambda x, _: f"{round(100 * x, 6):+g}" if abs(x) > 1e-9 else "0")
        )
    axes.set(ylim=(edges[-1], 0), yticks=[], xlabel=label)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    return to_svg(axes)
