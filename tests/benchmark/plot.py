"""Time against size, one panel for each family, as SVG."""

import math
from dataclasses import dataclass
from html import escape

COLOURS = {"jmmcheck": "#0072b2", "herd7": "#d55e00", "GenMC": "#009e73"}
PANEL_WIDTH, PANEL_HEIGHT, LEFT, TOP = 220, 150, 60, 64
COLUMN_STEP, ROW_STEP, COLUMNS = 290, 230, 3
FASTEST = 0.003


@dataclass(frozen=True)
class Point:
    case: str
    size: int
    tool: str
    seconds: float
    capped: bool


def text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {extra}>{escape(words)}</text>'


def marker(x: float, y: float, colour: str, hollow: bool) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" stroke="{colour}" fill="{"white" if hollow else colour}"/>'


def panel(family: str, points: list[Point], cap: float) -> list[str]:
    cases = [case for _, case in sorted({(point.size, point.case) for point in points})]

    def across(case: str) -> float:
        return PANEL_WIDTH * (cases.index(case) + 0.5) / len(cases)

    def down(seconds: float) -> float:
        return PANEL_HEIGHT * math.log(cap / max(seconds, FASTEST)) / math.log(cap / FASTEST)

    parts = [text(PANEL_WIDTH / 2, -12, family, extra='class="title"')]
    for seconds in (tick for tick in (0.01, 0.1, 1, 10, 100) if tick <= cap):
        parts.append(f'<path d="M0 {down(seconds):.1f}H{PANEL_WIDTH}" stroke="#ddd"/>')
        parts.append(text(-6, down(seconds) + 4, f"{seconds:g} s", "end"))
    parts.append(f'<path d="M0 0V{PANEL_HEIGHT}H{PANEL_WIDTH}" stroke="#555" fill="none"/>')
    parts += [text(across(case), PANEL_HEIGHT + 16, case.partition("-")[2]) for case in cases]
    for tool, colour in COLOURS.items():
        line = sorted((across(point.case), down(point.seconds), point.capped) for point in points if point.tool == tool)
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y, _ in line)
        parts.append(f'<polyline points="{corners}" stroke="{colour}" stroke-width="2" fill="none"/>')
        parts += [marker(x, y, colour, capped) for x, y, capped in line]
    return parts


def draw(points: list[Point], cap: float) -> str:
    families = list(dict.fromkeys(point.case.partition("-")[0] for point in points))
    width, height = COLUMNS * COLUMN_STEP + 10, math.ceil(len(families) / COLUMNS) * ROW_STEP + 20
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">',
        "<style>text { font: 12px sans-serif } .title { font-weight: bold }</style>",
        "<title>Time against size under tso</title>",
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    legend = [(tool, colour, False) for tool, colour in COLOURS.items()] + [(f"stopped at {cap:g} s", "#555", True)]
    for place, (label, colour, hollow) in enumerate(legend):
        parts += [marker(LEFT + 110 * place, 16, colour, hollow), text(LEFT + 110 * place + 9, 20, label, "start")]
    for place, family in enumerate(families):
        row, column = divmod(place, COLUMNS)
        parts.append(f'<g transform="translate({LEFT + column * COLUMN_STEP} {TOP + row * ROW_STEP})">')
        parts += panel(family, [point for point in points if point.case.startswith(family + "-")], cap)
        parts.append("</g>")
    return "\n".join([*parts, "</svg>", ""])
