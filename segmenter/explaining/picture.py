"""The lattice as SVG: each candidate word is a bar under the characters that it covers."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from segmenter.explaining.comparison import printable

Span = tuple[int, int]

HAN_WIDTH, NARROW_WIDTH, ROW_HEIGHT, BAR_HEIGHT, MARGIN = 60, 16, 50, 42, 12
# Fill, outline and text.
BEST = ("#1a63c4", "#1a63c4", "#ffffff")
RIVAL = ("#fdeee3", "#c4540f", "#7a3207")
OTHER = ("#f3f4f6", "#b9bec7", "#30343b")
FONTS = "'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"


def draw_lattice(text: str, lattice: dict[Span, float], best: list[Span], rival: list[Span]) -> str:
    """The best path is the top row, then comes the rival's, then the other words."""
    edges = _character_edges(text, lattice)
    others = sorted(lattice.keys() - {*best, *rival}, key=lambda span: (span[0] - span[1], span))
    rows = [(best, BEST), *[(rival, RIVAL)] * bool(rival), *((row, OTHER) for row in _pack(others))]
    width, height = edges[-1] + MARGIN, 2 * MARGIN + ROW_HEIGHT * (len(rows) - 1) + BAR_HEIGHT
    svg = Element(
        "svg",
        {"xmlns": "http://www.w3.org/2000/svg", "font-family": FONTS, "text-anchor": "middle"},
        width=str(width),
        height=str(height),
        viewBox=f"0 0 {width} {height}",
    )
    SubElement(svg, "title").text = "/".join(printable(text[start:end]) for start, end in best)
    SubElement(svg, "rect", width="100%", height="100%", fill="#ffffff")
    for _, end in best[:-1]:
        _add(
            svg,
            "line",
            x1=edges[end],
            x2=edges[end],
            y1=MARGIN,
            y2=height - MARGIN,
            stroke=BEST[0],
            stroke_dasharray="3 3",
        )
    for rank, (spans, (fill, outline, ink)) in enumerate(rows):
        top = MARGIN + rank * ROW_HEIGHT
        for start, end in spans:
            left, right = edges[start] + 3, edges[end] - 3
            _add(
                svg,
                "rect",
                x=left,
                y=top,
                width=right - left,
                height=BAR_HEIGHT,
                rx=6,
                fill=fill,
                stroke=outline,
            )
            middle = (left + right) // 2
            _add(svg, "text", x=middle, y=top + 21, font_size=18, fill=ink).text = printable(
                text[start:end]
            )
            _add(svg, "text", x=middle, y=top + 36, font_size=11, fill=ink).text = _percentage(
                lattice[start, end]
            )
    return tostring(svg, encoding="unicode")


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {k.replace("_", "-"): str(v) for k, v in attributes.items()})


def _percentage(probability: float) -> str:
    return f"{probability:.1%}" if probability >= 0.001 else "<0.1%"


def _character_edges(text: str, spans: Iterable[Span]) -> list[int]:
    """The x of each offset. A narrow character gets full room where a bar may hold it alone."""
    cuts = {offset for span in spans for offset in span}
    edges, piece = [MARGIN], MARGIN
    for offset, character in enumerate(text, 1):
        edges.append(edges[-1] + (HAN_WIDTH if character > "\u2e7f" else NARROW_WIDTH))
        if offset in cuts:
            edges[-1] = piece = max(edges[-1], piece + HAN_WIDTH)
    return edges


def _pack(spans: list[Span]) -> list[list[Span]]:
    """Each span goes to the first row where it overlaps nothing."""
    rows: list[tuple[list[Span], set[int]]] = []
    for span in spans:
        covered = range(*span)
        row = next((row for row in rows if row[1].isdisjoint(covered)), None)
        if row is None:
            rows.append(row := ([], set()))
        row[0].append(span)
        row[1].update(covered)
    return [row for row, _ in rows]
