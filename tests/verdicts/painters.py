"""Draws scenes three ways: with Cairo's own paths, with GTK's widgets, and in Chromium."""

import io
import math
import os
import pathlib
import subprocess
import tempfile

import cairo
import gi
from PIL import Image

from scenes import HEIGHT, WIDTH, Color, Scene, mix

gi.require_version("Gtk", "3.0")


def size_of(scene: Scene) -> tuple[int, int]:
    return (round(WIDTH * scene.scale), round(HEIGHT * scene.scale))


def to_image(surface: cairo.ImageSurface) -> Image.Image:
    size = (surface.get_width(), surface.get_height())
    return Image.frombuffer("RGB", size, bytes(surface.get_data()), "raw", "BGRX", 0, 1)


def css(color: Color) -> str:
    return "rgb({},{},{})".format(*color)


class CairoPainter:
    """Text is drawn as outlines, which can be placed anywhere."""

    scales = [1, 1, 1, 1.25, 1.5, 2]

    def paint(self, scenes: list[Scene]) -> list[Image.Image]:
        return [self.paint_one(scene) for scene in scenes]

    def paint_one(self, s: Scene) -> Image.Image:
        surface = cairo.ImageSurface(cairo.FORMAT_RGB24, *size_of(s))
        c = cairo.Context(surface)
        options = cairo.FontOptions()
        options.set_hint_style(cairo.HINT_STYLE_NONE)
        options.set_hint_metrics(cairo.HINT_METRICS_OFF)
        c.set_font_options(options)
        c.set_antialias(cairo.ANTIALIAS_FAST if s.coarse else cairo.ANTIALIAS_DEFAULT)

        def place(shift: tuple[float, float], color: Color) -> None:
            c.set_matrix(cairo.Matrix(s.scale, 0, 0, s.scale, *shift))
            c.set_source_rgb(*(channel / 255 for channel in color))

        def box(x: float, y: float, width: float, height: float, radius: float) -> None:
            corners = [(1, 0), (1, 1), (0, 1), (0, 0)]
            c.new_sub_path()
            for turn, (right, low) in enumerate(corners):
                cx = x + (width - radius if right else radius)
                cy = y + (height - radius if low else radius)
                c.arc(cx, cy, radius, (turn - 1) * math.pi / 2, turn * math.pi / 2)
            c.close_path()

        def text(x: int, y: int, words: str, color: Color, size: int, bold: bool = False) -> None:
            weight = cairo.FONT_WEIGHT_BOLD if bold else cairo.FONT_WEIGHT_NORMAL
            # An LCD's three stripes each see the glyph a third of a pixel further on.
            for stripe in (0, 1, 2) if s.lcd else (None,):
                offset = 0 if stripe is None else (1 - stripe) / 3
                before = bytes(surface.get_data())
                place((s.text_shift[0] + offset, s.text_shift[1]), color)
                c.select_font_face(s.font, cairo.FONT_SLANT_NORMAL, weight)
                c.set_font_size(size)
                c.move_to(x, y)
                c.text_path(words)
                c.fill()
                surface.flush()
                for other in () if stripe is None else {0, 1, 2} - {stripe}:
                    surface.get_data()[2 - other :: 4] = before[2 - other :: 4]
                surface.mark_dirty()

        place((0, 0), s.page)
        c.paint()
        place((0, 0), s.card)
        box(8, 8, WIDTH - 16, HEIGHT - 16, s.radius)
        c.fill()
        c.set_line_width(1)
        place(s.shape_shift, s.line)
        if s.divider:
            c.rectangle(20, 48, WIDTH - 40, 1)
            c.fill()
        if s.border:
            box(160.5, 160.5, 140, 30, s.radius)
            c.stroke()
        place(s.shape_shift, s.ink)
        box(20.5, 110.5, 14, 14, 2)
        c.new_sub_path()
        c.arc(200.5, 118.5, 12, 0, 2 * math.pi)
        c.stroke()
        c.rectangle(194, 118, 13, 1)
        if s.plus:
            c.rectangle(200, 112, 1, 13)
        if s.underline:
            c.rectangle(20, 38, 30, 1)
        c.rectangle(20, 140, s.hairline, 1)
        c.fill()
        place(s.shape_shift, s.accent)
        box(20 + s.button_x, 160 + s.button_y, s.button_width, 32, s.button_radius)
        c.fill()
        c.set_line_width(2)
        if s.ticked:
            for point in [(23, 118), (27, 122), (32, 113)]:
                c.line_to(*point)
            c.stroke()
        c.set_line_width(s.chart_width)
        for point in [(240, 140), (262, 114 + s.chart_point), (290, 130), (330, 110)]:
            c.line_to(*point)
        c.stroke()
        place((s.glow_shift, s.glow_shift), s.card)
        glow = cairo.RadialGradient(130, 130, 0, 130, 130, 16)
        for stop, color in enumerate([s.accent, s.ink, s.card]):
            glow.add_color_stop_rgb(stop / 2, *(channel / 255 for channel in color))
        c.set_source(glow)
        c.rectangle(112, 112, 36, 36)
        c.fill()
        text(20 + s.label_x, 36 + s.label_y, s.label, s.label_ink, s.font_size, s.bold)
        text(200, 36, s.number, s.ink, s.font_size)
        text(20, 76, s.sentence, mix(s.ink, s.card, 0.3), s.font_size)
        text(20, 100, s.fine_print, s.ink, s.fine_size)
        text(34, 182, "Continue", (255, 255, 255), s.font_size)
        return to_image(surface)


class GtkPainter:
    """GTK 3 places and clips everything on whole pixels, so its only noise is LCD smoothing."""

    scales = [1, 1, 2]

    def paint(self, scenes: list[Scene]) -> list[Image.Image]:
        return [self.paint_one(scene) for scene in scenes]

    def paint_one(self, s: Scene) -> Image.Image:
        from gi.repository import Gtk

        style = f"""
        * {{ font: {s.font_size}px "{s.font}"; color: {css(s.ink)}; text-shadow: none; }}
        window {{ background: {css(s.card)}; }}
        #label {{ color: {css(s.label_ink)}; font-weight: {"bold" if s.bold else "normal"};
                  text-decoration-line: {"underline" if s.underline else "none"}; }}
        #fine {{ font-size: {s.fine_size}px; }}
        separator {{ background: {css(s.line if s.divider else s.card)}; }}
        entry {{ background: none; box-shadow: none; caret-color: transparent;
                 border-radius: {s.radius}px;
                 border-color: {css(s.line if s.border else s.card)}; }}
        #go {{ background: {css(s.accent)}; border-radius: {s.button_radius}px; padding: 0; }}
        #go label {{ color: white; }}"""
        provider = Gtk.CssProvider()
        provider.load_from_data(style.encode())
        window = Gtk.OffscreenWindow()
        Gtk.StyleContext.add_provider_for_screen(window.get_screen(), provider, 800)
        settings = Gtk.Settings.get_default()
        settings.props.gtk_xft_antialias = 1
        settings.props.gtk_xft_rgba = "rgb" if s.lcd else "none"
        layout = Gtk.Fixed(width_request=WIDTH, height_request=HEIGHT)
        button = Gtk.Button(label="Continue", name="go", width_request=s.button_width)
        for widget, x, y in [
            (Gtk.Label(label=s.label, name="label"), 20 + s.label_x, 20 + s.label_y),
            (Gtk.Label(label=s.number), 200, 20),
            (Gtk.Separator(width_request=WIDTH - 40), 20, 48),
            (Gtk.Label(label=s.sentence), 20, 58),
            (Gtk.Label(label=s.fine_print, name="fine"), 20, 88),
            (Gtk.Separator(width_request=s.hairline), 20, 148),
            (Gtk.CheckButton(label="Copy", active=s.ticked), 20, 110),
            (Gtk.Label(label="+" if s.plus else "\u2212"), 200, 110),
            (button, 20 + s.button_x, 160 + s.button_y),
            (Gtk.Entry(text="name", can_focus=False, width_chars=8), 160, 160),
        ]:
            layout.put(widget, x, y)
        window.add(layout)
        window.show_all()
        while Gtk.events_pending():
            Gtk.main_iteration()
        surface = cairo.ImageSurface(cairo.FORMAT_RGB24, *size_of(s))
        context = cairo.Context(surface)
        context.set_source_rgb(*(channel / 255 for channel in s.card))
        context.paint()
        context.set_matrix(cairo.Matrix(s.scale, 0, 0, s.scale, 0, 0))
        for child in layout.get_children():
            layout.propagate_draw(child, context)
        Gtk.StyleContext.remove_provider_for_screen(window.get_screen(), provider)
        window.destroy()
        return to_image(surface)


class ChromiumPainter:
    """All scenes of one call share a page, and so one scale."""

    scales = [1, 1, 1.25, 1.5, 2]

    def paint(self, scenes: list[Scene]) -> list[Image.Image]:
        pages = {lcd: self.screenshot(scenes, lcd) for lcd in {scene.lcd for scene in scenes}}
        width, height = size_of(scenes[0])
        return [
            pages[scene.lcd].crop(
                (i % 4 * width, i // 4 * height, (i % 4 + 1) * width, (i // 4 + 1) * height)
            )
            for i, scene in enumerate(scenes)
        ]

    def html(self, index: int, s: Scene) -> str:
        def at(x: float, y: float, style: str, content: str = "") -> str:
            return f'<div style="left:{x}px;top:{y}px;{style}">{content}</div>'

        # A box's place is snapped to whole pixels, but an indent is not.
        text = f"text-rendering:geometricPrecision;text-indent:{1 + s.text_shift[0] / s.scale}px;"
        shape = "transform:translate({}px,{}px);".format(*(d / s.scale for d in s.shape_shift))
        rounded = f"border-radius:{s.radius}px;"
        label = f"color:{css(s.label_ink)};font-weight:{700 if s.bold else 400};"
        label += "text-decoration:underline" if s.underline else ""
        icon = f'<circle cx="14" cy="14" r="12"/><path d="M8 14h12{"M14 8v12" if s.plus else ""}"/>'
        icon += f'<path d="M50 30L72 {4 + s.chart_point}L100 26L140 2" stroke="{css(s.accent)}"'
        icon += f' stroke-width="{s.chart_width}"/>'
        parts = [
            at(
                8,
                8,
                f"width:344px;height:204px;background:{css(s.card)};{rounded}"
                "box-shadow:0 1px 4px #0005",
            ),
            at(20 + s.label_x, 20 + s.label_y, text + label, s.label),
            at(200, 20, text, s.number),
            at(
                20,
                48,
                f"{shape}width:320px;height:1px;background:{css(s.line if s.divider else s.card)}",
            ),
            at(20, 58, f"{text}color:{css(mix(s.ink, s.card, 0.3))}", s.sentence),
            at(20, 88, f"{text}font-size:{s.fine_size}px", s.fine_print),
            at(20, 140, f"{shape}width:{s.hairline}px;height:1px;background:{css(s.ink)}"),
            at(20, 108, "", f'<input type=checkbox {"checked" if s.ticked else ""}>'),
            at(
                188,
                110,
                shape,
                f'<svg width=150 height=40 fill=none stroke="{css(s.ink)}">{icon}</svg>',
            ),
            at(
                20 + s.button_x,
                160 + s.button_y,
                f"{shape}border-radius:{s.button_radius}px;width:{s.button_width}px;height:32px;"
                f"background:{css(s.accent)}",
            ),
            at(32, 164, f"{text}color:white", "Continue"),
            at(
                160,
                160,
                f"{shape}{rounded}width:140px;height:30px;"
                f"border:1px solid {css(s.line if s.border else s.card)}",
            ),
        ]
        style = f"width:{WIDTH}px;height:{HEIGHT}px;overflow:hidden;background:{css(s.page)};"
        style += f"color:{css(s.ink)};font:{s.font_size}px '{s.font}'"
        return at(index % 4 * WIDTH, index // 4 * HEIGHT, style, "".join(parts))

    def screenshot(self, scenes: list[Scene], lcd: bool) -> Image.Image:
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            page = "<meta charset=utf-8><style>div{position:absolute;white-space:nowrap}</style>"
            page += "".join(self.html(i, scene) for i, scene in enumerate(scenes))
            (folder / "page.html").write_text(page, encoding="utf-8")
            (folder / "fonts.conf").write_text(
                "<fontconfig><dir>/usr/share/fonts</dir><cachedir>/var/cache/fontconfig</cachedir>"
                f'<match><edit name="rgba"><const>{"rgb" if lcd else "none"}</const></edit>'
                '<edit name="lcdfilter"><const>lcddefault</const></edit></match></fontconfig>'
            )
            subprocess.run(
                [
                    "chromium",
                    "--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--hide-scrollbars",
                    "--font-render-hinting=none",
                    "--enable-font-subpixel-positioning",
                    "--enable-lcd-text" if lcd else "--disable-lcd-text",
                    *(["--no-sandbox"] if os.geteuid() == 0 else []),
                    f"--force-device-scale-factor={scenes[0].scale}",
                    f"--window-size={4 * WIDTH},{(len(scenes) // 4 + 2) * HEIGHT}",
                    f"--user-data-dir={folder}/profile",
                    f"--screenshot={folder}/page.png",
                    (folder / "page.html").as_uri(),
                ],
                env={**os.environ, "FONTCONFIG_FILE": str(folder / "fonts.conf")},
                check=True,
                capture_output=True,
                timeout=120,
            )
            return Image.open(io.BytesIO((folder / "page.png").read_bytes())).convert("RGB")
