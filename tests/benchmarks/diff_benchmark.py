"""`panecheck diff` beside odiff and blazediff, as whole processes.

    diff_benchmark.py PANECHECK NODE_MODULES IMAGES

Each IMAGES/*_base.png is compared with its siblings.
"""

import pathlib
import statistics
import sys
import tempfile

from timing import race


def main() -> None:
    panecheck, modules, images = sys.argv[1:]
    odiff = next(pathlib.Path(modules).glob("@odiff/*/odiff"))
    blazediff = next(pathlib.Path(modules).glob("@blazediff/bin-*/blazediff"))
    pairs = [
        (base, other)
        for base in sorted(pathlib.Path(images).glob("*_base.png"))
        for other in sorted(base.parent.glob(base.name.replace("base", "*")))
        if other != base
    ]
    with tempfile.TemporaryDirectory() as folder:
        outs: list[list[str]] = [[], [f"{folder}/diff.png"]]
        for out in outs:
            print(f"\n{'With' if out else 'Without'} a diff image: ms (speed against best peer)\n")
            print("| Pair | odiff | blazediff | pixelmatch | auto | Peak MB: odiff, auto |")
            print("|---|---|---|---|---|---|")
            ratios: dict[str, list[float]] = {"pixelmatch": [], "auto": []}
            for base, other in pairs:
                files = [str(base), str(other)]
                ours = [panecheck, "diff", *files, *(["--out", *out] if out else [])]
                commands = {
                    "odiff": [str(odiff), *files, *out, "--aa"],
                    "blazediff": [str(blazediff), *files, *out, "-a"],
                    "pixelmatch": [*ours, "--method", "pixelmatch"],
                    "auto": ours,
                }
                result = race(commands, rounds=15, good_exits={0, 1, 22})
                peers = [result[name].milliseconds for name in ("odiff", "blazediff")]
                cells = [other.stem, *(f"{ms:.1f}" for ms in peers)]
                for name, column in ratios.items():
                    column.append(min(peers) / result[name].milliseconds)
                    cells.append(f"{result[name].milliseconds:.1f} ({column[-1]:.1f}x)")
                cells.append(
                    ", ".join(f"{result[name].peak_megabytes:.0f}" for name in ("odiff", "auto"))
                )
                print("|", " | ".join(cells), "|", flush=True)
            means = " | ".join(
                f"{statistics.geometric_mean(column):.1f}x" for column in ratios.values()
            )
            print(f"| Geometric mean | | | {means} | |")


if __name__ == "__main__":
    main()
