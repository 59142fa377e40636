"""The chart of accuracy against cost."""

from typing import Any

from matplotlib.ticker import FuncFormatter, NullFormatter

from jurybox.findings.learned import has_prices
from jurybox.report.drawing import BLUE, GREY, ORANGE, Chart, as_percent, legend, new_plot, to_svg
from jurybox.results.file import ResultsFile
from jurybox.results.marts import CostFrontier

_MAX_DOTS = 500


def frontier(results: ResultsFile) -> Chart:
    rows = results.query(
        CostFrontier,
        "from (from cost_frontier where policy is distinct from 'constant' "
        f"order by judge is null desc, is_efficient desc, n_items desc, judge, condition limit {_MAX_DOTS}) "
        "order by price, accuracy",
    )
    axes = new_plot(3.2)

    def draw(name: str, own: list[CostFrontier], **marks: Any) -> None:
        axes.plot([row.price for row in own], [row.accuracy for row in own], label=name, **marks)

    efficient, chosen = (
        [row for row in rows if row.is_efficient],
        [row for row in rows if row.is_recommended],
    )
    draw("", efficient, color=BLUE, drawstyle="steps-post", linewidth=1)
    draw("A judge alone", [row for row in rows if row.judge], color=GREY, marker="o", linestyle="")
    draw("An option", [row for row in rows if not row.judge], color=BLUE, marker="s", linestyle="")
    draw("Recommended", chosen, color=ORANGE, marker="D", linestyle="", markersize=8)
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
