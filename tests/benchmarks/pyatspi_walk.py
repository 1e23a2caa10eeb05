"""Reads the role, name, state and children of each node in the first program's first window."""

import statistics
import time
from typing import Any

import pyatspi  # type: ignore[import]


def walk(node: Any) -> int:
    node.getRole(), node.name, node.getState()
    return 1 + sum(walk(child) for child in node if child is not None)


times = []
for _ in range(7):
    start = time.perf_counter()
    count = walk(pyatspi.Registry.getDesktop(0)[0][0])
    times.append((time.perf_counter() - start) * 1000)
print(f"result={count} {statistics.median(times)}")
