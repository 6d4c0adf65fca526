"""Measures accuracy and line speed of each installed peer, and draws docs/peers.svg."""

from pathlib import Path
from statistics import mean

import matplotlib.pyplot as plt
from accuracy import suite_scores, systems
from common import main, over, race, unsegmented

PICTURE = Path(__file__).parents[1] / "docs" / "peers.svg"


def draw(corpora):
    contenders = systems()
    lines = unsegmented(corpora, "PKU", "MSR")
    times = race(*(over(lines, system) for system in contenders.values()), rounds=7)
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "segmenter", "font.size": 11})
    figure, axes = plt.subplots(figsize=(6.4, 3.4), layout="constrained")
    for (name, system), elapsed in zip(contenders.items(), times, strict=True):
        point = (
            sum(map(len, lines)) / elapsed / 1e6,
            100 * mean(s.f1 for s in suite_scores(corpora, system)),
        )
        colour = "#1a63c4" if name == "segmenter" else "#6b7280"
        axes.scatter(*point, s=70, color=colour)
        axes.annotate(name, point, (0, 9), textcoords="offset points", ha="center", color=colour)
    axes.set(xscale="log", xlabel="Line speed, million characters a second", ylabel="Suite F1")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.margins(0.15, 0.18)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    figure.savefig(PICTURE, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(__doc__, draw)
