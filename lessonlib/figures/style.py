"""One look for every figure: `plt.style.use(STYLE)`, then `plt.plot(x1, x2, **CLASSES[1])`.

The colours are Okabe and Ito's, which colour-blind readers can tell apart. Even so, a class
always has its own shape as well, and a curve its own dashes.
"""

from typing import Any

BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
RED = "#d55e00"
PURPLE = "#cc79a7"
SKY = "#56b4e9"
INK = "#222222"
GREY = "#777777"
PALE = "#e6e6e6"

CLASS_COLOURS = (BLUE, ORANGE, GREEN)
CLASSES: tuple[dict[str, Any], ...] = tuple(
    {
        "color": colour,
        "marker": marker,
        "markersize": size,
        "markeredgecolor": INK,
        "markeredgewidth": 0.5,
        "linestyle": "none",
    }
    for colour, marker, size in zip(CLASS_COLOURS, "o^s", (6, 7, 5.5), strict=True)
)

STYLE: dict[str, Any] = {
    "axes.prop_cycle": f"cycler(color={[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]})",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10.5,
    "figure.facecolor": "white",
    "figure.figsize": (6, 3.4),
    "font.family": "DejaVu Sans",
    "font.size": 9.5,
    "grid.color": PALE,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "text.color": INK,
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "xtick.labelsize": 9,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
    "ytick.labelsize": 9,
}
