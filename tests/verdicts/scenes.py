"""A random small interface as plain data, and the ways in which it can change or only seem to."""

import colorsys
import dataclasses
import random
from collections.abc import Callable

Color = tuple[int, int, int]

WIDTH = 360
HEIGHT = 220
FONTS = [
    "DejaVu Sans",
    "DejaVu Serif",
    "DejaVu Sans Mono",
    "Liberation Sans",
    "Liberation Serif",
    "Liberation Mono",
]
WORDS = "Total Invoice Balance shipping window Account format Delivery minimum Quality".split()
FINE_PRINT = "1,250; 3,860; 4,975 (file Oil can't, h)"
# Characters that differ by few pixels in small type. Each pair has one width in some font.
LOOKALIKES = ",. ;: 38 68 56 08 98 il lI ce ao hn O0 '` ([ tf".split()
# Where one element lies, as left, top, right and bottom.
ELEMENTS = {
    "label": (16, 16, 190, 46),
    "fine_print": (16, 86, 344, 104),
    "button": (16, 156, 136, 196),
}


@dataclasses.dataclass(frozen=True)
class Scene:
    """Lengths are in logical pixels."""

    scale: float
    font: str
    font_size: int
    page: Color
    card: Color
    ink: Color
    accent: Color
    line: Color
    label: str
    number: str
    sentence: str
    label_ink: Color
    fine_size: int
    fine_print: str = FINE_PRINT
    bold: bool = False
    underline: bool = False
    radius: int = 6
    divider: bool = True
    border: bool = True
    ticked: bool = False
    plus: bool = True
    button_x: int = 0
    button_y: int = 0
    button_width: int = 110
    label_x: int = 0
    label_y: int = 0
    chart_width: int = 2
    chart_point: int = 0  # How far one point of the chart is moved down.
    hairline: int = 60  # Its length.
    button_radius: int = 6
    # What only the rasteriser sees. These lengths are in real pixels.
    text_shift: tuple[float, float] = (0, 0)
    shape_shift: tuple[float, float] = (0, 0)
    lcd: bool = False
    coarse: bool = False  # Whether edges are smoothed from 16 samples in each pixel.
    glow_shift: float = 0  # Where in a pixel the gradient is sampled.


def mix(a: Color, b: Color, share: float) -> Color:
    r, g, b_ = (round(x + (y - x) * share) for x, y in zip(a, b))
    return (r, g, b_)


def hue(turn: float, saturation: float, value: float) -> Color:
    r, g, b = (round(255 * c) for c in colorsys.hsv_to_rgb(turn % 1, saturation, value))
    return (r, g, b)


def nudge(color: Color, levels: int) -> Color:
    """Towards the middle of the range, so that nothing is clipped."""
    step = -levels if sum(color) > 384 else levels
    r, g, b = (min(max(c + step, 0), 255) for c in color)
    return (r, g, b)


def random_scene(rng: random.Random, scales: list[float]) -> Scene:
    dark = rng.random() < 0.4
    tint = rng.random()
    card = hue(tint, rng.uniform(0, 0.4), rng.uniform(0.1, 0.25))
    ink = hue(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.75, 1))
    if not dark:
        card = hue(tint, rng.choice([0, 0.03, 0.1]), rng.choice([1, 1, 0.97, 0.9]))
        ink = hue(rng.random(), rng.uniform(0, 0.7), rng.uniform(0, 0.4))
    return Scene(
        scale=rng.choice(scales),
        font=rng.choice(FONTS),
        font_size=rng.choice([9, 10, 11, 12, 13, 14, 16, 20]),
        page=nudge(card, rng.randint(6, 20)),
        card=card,
        ink=ink,
        accent=hue(rng.random(), rng.uniform(0.6, 0.9), rng.uniform(0.5, 0.8)),
        line=mix(card, ink, rng.uniform(0.05, 0.2)),
        label=rng.choice(WORDS),
        number=f"1,2{rng.randint(0, 9)}3.05 6",
        sentence=" ".join(rng.sample(WORDS, 2)) + " close",
        label_ink=ink,
        fine_size=rng.randint(9, 14),
        chart_width=rng.choice([1, 2]),
        button_radius=rng.choice([2, 3, 4, 6, 10]),
    )


Change = Callable[[Scene, random.Random], Scene]
alter = dataclasses.replace


def digit(old: str, new: str) -> Change:
    return lambda s, _: alter(s, number=new.join(s.number.rsplit(old, 1)))


def lookalike(pair: str, count: int = 1) -> Change:
    return lambda s, _: alter(s, fine_print=s.fine_print.replace(pair[0], pair[1], count))


def fraction(rng: random.Random) -> float:
    return rng.choice([-1, 1]) * rng.uniform(0.1, 0.4)


REAL_CHANGES: dict[str, Change] = {
    "digit_3_to_8": digit("3", "8"),
    "digit_0_to_8": digit("0", "8"),
    "digit_5_to_6": digit("5", "6"),
    "digit_6_to_8": digit("6", "8"),
    "digit_0_to_9": digit("0", "9"),
    "comma_to_point": digit(",", "."),
    "letter_c_to_e": lambda s, _: alter(s, sentence=s.sentence.replace("close", "elose")),
    "letter_o_to_c": lambda s, _: alter(s, sentence=s.sentence.replace("close", "clcse")),
    "letter_l_to_i": lambda s, _: alter(s, sentence=s.sentence.replace("close", "ciose")),
    "accent_added": lambda s, _: alter(s, sentence=s.sentence.replace("close", "closé")),
    "full_stop_added": lambda s, _: alter(s, sentence=s.sentence + "."),
    "text_shade": lambda s, r: alter(s, label_ink=mix(s.ink, s.card, r.uniform(0.12, 0.3))),
    "text_hue": lambda s, _: alter(s, label_ink=mix(s.ink, s.accent, 0.4)),
    "bold": lambda s, _: alter(s, bold=True),
    "underline": lambda s, _: alter(s, underline=True),
    "card_shade": lambda s, r: alter(s, card=nudge(s.card, r.randint(3, 8))),
    "accent_shade": lambda s, r: alter(s, accent=nudge(s.accent, r.randint(4, 12))),
    "line_shade": lambda s, r: alter(s, line=mix(s.line, s.ink, r.uniform(0.06, 0.15))),
    "divider_removed": lambda s, _: alter(s, divider=False),
    "border_removed": lambda s, _: alter(s, border=False),
    "ticked": lambda s, _: alter(s, ticked=True),
    "plus_to_minus": lambda s, _: alter(s, plus=False),
    "corners_squared": lambda s, _: alter(s, radius=0),
    "button_corners_squared": lambda s, _: alter(s, button_radius=0),
    "chart_point_2px": lambda s, r: alter(s, chart_point=r.choice([-2, 2])),
    "hairline_longer_1px": lambda s, _: alter(s, hairline=s.hairline + 1),
    "all_commas_to_points": lookalike(",.", -1),
    **{f"small_{ord(pair[0]):x}_to_{ord(pair[1]):x}": lookalike(pair) for pair in LOOKALIKES},
    "button_right_1px": lambda s, _: alter(s, button_x=1),
    "button_down_1px": lambda s, _: alter(s, button_y=1),
    "button_wider_1px": lambda s, _: alter(s, button_width=s.button_width + 1),
    "label_right_1px": lambda s, _: alter(s, label_x=1),
    "label_down_1px": lambda s, _: alter(s, label_y=1),
}

NOISE: dict[str, Change] = {
    "text_across": lambda s, r: alter(s, text_shift=(fraction(r), 0)),
    "text_quarter": lambda s, r: alter(s, text_shift=(r.choice([-0.25, 0.25]), 0)),
    "text_half": lambda s, _: alter(s, text_shift=(0.5, 0)),
    "text_aslant": lambda s, r: alter(s, text_shift=(fraction(r), fraction(r))),
    "shapes_across": lambda s, r: alter(s, shape_shift=(fraction(r), 0)),
    "shapes_aslant": lambda s, r: alter(s, shape_shift=(fraction(r), fraction(r))),
    "lcd": lambda s, _: alter(s, lcd=True),
    "coarse": lambda s, _: alter(s, coarse=True),
    "other_renderer": lambda s, r: alter(s, coarse=True, glow_shift=fraction(r)),
}
