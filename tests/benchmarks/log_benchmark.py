"""`panecheck trace` beside `jq empty`, on sample logs that are repeated with new ids.

    log_benchmark.py PANECHECK AGENT_LOGS
"""

import pathlib
import re
import sys
import tempfile

from timing import race

SAMPLES = ["copilot-cli/mcp-events.jsonl", "claude-transcript/error-then-retry.jsonl"]


def main() -> None:
    print("\n| Log | MB | jq, ms | panecheck, ms | Speed |\n|---|---|---|---|---|")
    for sample in SAMPLES:
        text = (pathlib.Path(sys.argv[2]) / sample).read_text().rstrip() + "\n"
        for megabytes in (10, 100):
            with tempfile.NamedTemporaryFile("w") as log:
                for copy in range(megabytes * 1_000_000 // len(text)):
                    log.write(re.sub('"(call|toolu|msg)_(?!id")', rf'"\1_{copy}x', text))
                log.flush()
                commands = {
                    "jq": ["jq", "empty", log.name],
                    "ours": [sys.argv[1], "trace", log.name],
                }
                jq, ours = (t.milliseconds for t in race(commands, 3, {0}).values())
                name = sample.split("/")[0]
                print(f"| {name} | {megabytes} | {jq:.0f} | {ours:.0f} | {jq / ours:.1f}x |")


if __name__ == "__main__":
    main()
