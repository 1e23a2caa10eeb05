"""Counts the wrong verdicts of `panecheck diff` on folders that have a pairs.tsv.

    verdict_score.py PANECHECK FOLDER...
"""

import csv
import pathlib
import subprocess
import sys


def main() -> None:
    for folder in map(pathlib.Path, sys.argv[2:]):
        rows = list(csv.reader((folder / "pairs.tsv").read_text().splitlines()[1:], delimiter="\t"))
        wrong = []
        for baseline, actual, verdict, *_ in rows:
            command = [sys.argv[1], "diff", str(folder / baseline), str(folder / actual)]
            status = subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode
            if status != int(verdict == "differs"):
                wrong.append((verdict, actual))
        for verdict, title in (("differs", "missed"), ("matches", "false alarms")):
            names = [name for kind, name in wrong if kind == verdict]
            total = sum(row[2] == verdict for row in rows)
            print(f"{folder.name}: {title} {len(names)} of {total}", *names)


if __name__ == "__main__":
    main()
