"""Checks that the C++ and CMake code in the manual stands in a file that the build compiles.

    snippets.py [CHECKOUT]

Each paragraph of a block is looked for on its own, and white space does not count.
"""

import pathlib
import re
import sys
from collections.abc import Iterator

BLOCK = re.compile(r"^```(cpp|cmake)\n(.*?)^```", re.M | re.S)
SOURCES = {"cpp": "*.cc", "cmake": "CMakeLists.txt"}


def squeezed(code: str) -> str:
    return re.sub(r"\s+", "", code)


def strays(root: pathlib.Path) -> Iterator[str]:
    compiled = {
        language: [squeezed(file.read_text()) for file in (root / "examples").rglob(pattern)]
        for language, pattern in SOURCES.items()
    }
    for page in [*root.glob("*.md"), *sorted(root.glob("docs/*.md"))]:
        text = page.read_text()
        for block in BLOCK.finditer(text):
            for paragraph in block[2].split("\n\n"):
                if not any(squeezed(paragraph) in source for source in compiled[block[1]]):
                    line = text.count("\n", 0, text.index(paragraph, block.start())) + 1
                    yield f"{page.relative_to(root)}:{line}: this code is in no file of examples/."


if __name__ == "__main__":
    sys.exit("\n".join(strays(pathlib.Path(*sys.argv[1:]))) or None)
