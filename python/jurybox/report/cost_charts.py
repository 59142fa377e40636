"""The chart of accuracy against cost."""

from matplotlib.ticker import FuncFormatter, NullFormatter

from jurybox.findings.learned import has_prices
from jurybox.report.drawing import BLUE, GREY, ORANGE, Chart, as_percent, legend, new_plot, to_svg
from jurybox.results.file import ResultsFile

_MAX_DOTS = 500


def frontier(results: ResultsFile) -> Chart:
    rows = results.rows(
        "from (from cost_frontier where policy is distinct from 'constant' "
        f"order by judge is null desc, is_efficient desc, n_items desc, judge, condition limit {_MAX_DOTS}) "
        "order by price, accuracy"
    )
    axes = new_plot(3.2)
    for name, kept, marks in (
        (
            "",
            lambda row: row.is_efficient,
            {"color": BLUE, "drawstyle": "steps-post", "linewidth": 1},
        ),
        (
            "A judge alone",
            lambda row: row.judge is not None,
            {"color": GREY, "marker": "o", "linestyle": ""},
        ),
        (
            "An option",
            lambda row: row.judge is None,
            {"color": BLUE, "marker": "s", "linestyle": ""},
        ),
        (
            "Recommended",
            lambda row: row.is_recommended,
            {"color": ORANGE, "marker": "D", "linestyle": "", "markersize": 8},
        ),
    ):
        own = list(filter(kept, rows))
        axes.plot([row.price for row in own], [row.accuracy for row in own], label=name, **marks)
    if rows[0].price > 0 and rows[-1].price > 15 * rows[0].price:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
    axes.set(xlabel="Cost of an item" if has_prices(results) else "Calls an item", ylabel="Right")
    as_percent(axes.yaxis)
    axes.grid(axis="y")
    legend(axes)
    reading = "Higher and further left is better. The line gives the best accuracy to be had at each cost."
    return Chart("Accuracy against cost", reading, [to_svg(axes)])
