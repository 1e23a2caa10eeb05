"""Runs clang-tidy on each source file that has not passed before with the same inputs.

    tidy.py BUILD_TREE CACHE FILE...

The build tree must be up to date, since Ninja's log tells which headers each file reads.
"""

import concurrent.futures
import functools
import hashlib
import json
import os
import pathlib
import subprocess
import sys

ROOT = pathlib.Path.cwd()


@functools.cache
def digest(file: pathlib.Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


def inputs_by_source(build: pathlib.Path) -> dict[pathlib.Path, list[pathlib.Path]]:
    log = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)

    @functools.cache
    def real(name: str) -> pathlib.Path:
        return (build / name).resolve()

    records = [record.splitlines()[1:] for record in log.split("\n\n")]
    files = [[real(line.strip()) for line in record] for record in records if record]
    return {inputs[0]: inputs for inputs in files}


def main() -> int:
    build, cache, *files = (pathlib.Path(argument).resolve() for argument in sys.argv[1:])
    cache.mkdir(parents=True, exist_ok=True)
    database = json.loads((build / "compile_commands.json").read_text())
    commands = {pathlib.Path(entry["file"]).resolve(): entry["command"] for entry in database}
    inputs = inputs_by_source(build)
    version = subprocess.check_output(["clang-tidy", "--version"]).split(b"Host CPU")[0]

    def passes(source: pathlib.Path) -> bool:
        if source not in commands or source not in inputs:
            print(f"{source} is not compiled in {build}, so it cannot be checked.")
            return False
        key = hashlib.sha256(version + commands[source].replace(str(ROOT), "").encode())
        settings = [folder / ".clang-tidy" for folder in source.parents]
        for file in inputs[source] + [file for file in settings if file.exists()]:
            key.update(digest(file))
        stamp = cache / key.hexdigest()
        if not stamp.exists():
            command = ["clang-tidy", "--quiet", "-p", str(build), str(source)]
            run = subprocess.run(command, capture_output=True, text=True, check=False)
            if run.returncode != 0:
                print(run.stdout or run.stderr, flush=True)
                return False
            stamp.touch()
        return True

    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, (file for file in files if file.suffix == ".cc")))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
