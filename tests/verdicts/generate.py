"""Writes pairs of screenshots whose right verdict is known by construction, and their pairs.tsv.

    generate.py FOLDER [--seed N] [--scenes N] [--painter cairo|gtk|chromium]...

The gtk painter needs a display.
"""

import argparse
import pathlib
import random
from collections.abc import Iterator

from PIL import Image, ImageChops, ImageFilter

import painters
from scenes import ELEMENTS, NOISE, REAL_CHANGES, Scene, alter, random_scene

PAINTERS = {
    "cairo": painters.CairoPainter,
    "gtk": painters.GtkPainter,
    "chromium": painters.ChromiumPainter,
}


def are_equal(a: Image.Image, b: Image.Image) -> bool:
    return ImageChops.difference(a, b).getbbox() is None


def dithered(image: Image.Image, levels: int, rng: random.Random) -> Image.Image:
    noise = Image.frombytes("RGB", image.size, rng.randbytes(image.width * image.height * 3))
    return ImageChops.add(image, noise.point(lambda v: v % (2 * levels + 1)), offset=-levels)


def with_stray_pixel(image: Image.Image, rng: random.Random) -> Image.Image:
    """Somewhere flat, since on an edge nobody could tell it from smoothing."""
    grey = image.convert("L")
    slope = ImageChops.difference(
        grey.filter(ImageFilter.MaxFilter(5)), grey.filter(ImageFilter.MinFilter(5))
    )
    while True:
        at = (rng.randrange(image.width), rng.randrange(image.height))
        if slope.getpixel(at) == 0:
            break
    result = image.copy()
    step = rng.choice([8, 30, 120])
    result.putpixel(at, tuple(c - step if c > 127 else c + step for c in image.getpixel(at)))
    return result


def variations(scene: Scene, rng: random.Random) -> Iterator[tuple[str, bool, Scene]]:
    """Each with its name, and whether it is a real change."""
    for name, change in NOISE.items():
        yield name, False, change(scene, rng)
    for name, change in REAL_CHANGES.items():
        yield name, True, change(scene, rng)
    for name in rng.sample(sorted(REAL_CHANGES), 16):
        noise = rng.choice([{"text_shift": (0.25, 0)}, {"lcd": True}, {"shape_shift": (0.2, 0)}])
        yield name + "_under_noise", True, alter(REAL_CHANGES[name](scene, rng), **noise)


def tiny_box(
    base: Image.Image, image: Image.Image, name: str, scale: float, rng: random.Random
) -> tuple[int, ...]:
    """A part such as the screenshot of one element: round a change, or any element under noise."""
    box = ImageChops.difference(base, image).getbbox()
    if name in NOISE or box is None:
        return tuple(round(edge * scale) for edge in rng.choice(list(ELEMENTS.values())))
    margin = rng.randint(3, 20)
    return (
        max(box[0] - margin, 0),
        max(box[1] - margin, 0),
        min(box[2] + margin, base.width),
        min(box[3] + margin, base.height),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=3)
    parser.add_argument("--painter", action="append", choices=sorted(PAINTERS))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    lines = ["baseline\tactual\tverdict"]
    for painter_name in options.painter or PAINTERS:
        painter = PAINTERS[painter_name]()
        for number in range(options.scenes):
            rng = random.Random(f"{painter_name} {options.seed} {number}")
            scene = random_scene(rng, painter.scales)
            wanted = list(variations(scene, rng))
            base, *images = painter.paint([scene] + [changed for _, _, changed in wanted])
            pairs = [(name, real, image) for (name, real, _), image in zip(wanted, images)]
            pairs += [(f"dither_{n}", False, dithered(base, n, rng)) for n in (1, 2)]
            pairs += [("stray_pixel", True, with_stray_pixel(base, rng))]
            stem = f"{painter_name}{number}"
            base.save(options.folder / f"{stem}.png", compress_level=1)
            invisible = [name for name, _, image in pairs if are_equal(base, image)]
            for name, real, image in pairs:
                if name.removesuffix("_under_noise") in invisible:
                    continue
                files = [(f"{stem}.png", base, f"{stem}.{name}.png", image)]
                if (name in NOISE or name in REAL_CHANGES) and rng.random() < 1 / 3:
                    box = tiny_box(base, image, name, scene.scale, rng)
                    tiny = f"{stem}.{name}_tiny"
                    files.append((f"{tiny}.a.png", base.crop(box), f"{tiny}.png", image.crop(box)))
                for first, before, second, after in files:
                    # A pair without a difference would be a free pass.
                    if are_equal(before, after):
                        continue
                    if before is not base:
                        before.save(options.folder / first, compress_level=1)
                    after.save(options.folder / second, compress_level=1)
                    lines.append(f"{first}\t{second}\t{'differs' if real else 'matches'}")
    (options.folder / "pairs.tsv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
