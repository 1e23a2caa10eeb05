"""Times whole processes in turns, so that a change in the machine's load hits all alike."""

import dataclasses
import os
import statistics
import time
from collections.abc import Mapping, Sequence


@dataclasses.dataclass
class Timing:
    milliseconds: float  # The median.
    peak_megabytes: float


def race(
    commands: Mapping[str, Sequence[str]], rounds: int, good_exits: set[int]
) -> dict[str, Timing]:
    times: dict[str, list[float]] = {name: [] for name in commands}
    peaks = dict.fromkeys(commands, 0)
    quiet = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
    for _ in range(rounds + 1):
        for name, command in commands.items():
            start = time.perf_counter()
            pid = os.posix_spawnp(command[0], list(command), os.environ, file_actions=quiet)
            _, status, usage = os.wait4(pid, 0)
            times[name].append((time.perf_counter() - start) * 1000)
            peaks[name] = max(peaks[name], usage.ru_maxrss)
            if os.waitstatus_to_exitcode(status) not in good_exits:
                raise SystemExit(
                    f"{' '.join(command)} ended with {os.waitstatus_to_exitcode(status)}"
                )
    # The first round warms the disk cache.
    return {
        name: Timing(statistics.median(times[name][1:]), peaks[name] / 1024) for name in commands
    }
