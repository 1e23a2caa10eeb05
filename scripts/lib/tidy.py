"""Runs clang-tidy on each source file that has not passed before with the same inputs.

    tidy.py CACHE BUILD_TREE -- FILE...

A file is checked with the flags that the build tree compiles it with. The tree must be up to date,
since Ninja's log tells which headers each file reads.

Most of clang-tidy's time goes into the headers that all files share. So the files of a batch that
is compiled as one are first checked as one, and one by one only if that finds anything.
"""

import concurrent.futures
import functools
import hashlib
import json
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile

ROOT = pathlib.Path.cwd()
SETTINGS = ROOT / ".clang-tidy"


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


def flags_of(command: str) -> tuple[str, ...]:
    """All but the files that the compiler reads and writes."""
    words = shlex.split(command)
    return tuple(words[: words.index("-o")])


@functools.cache
def flags_for_mingw(compiler: str) -> list[str]:
    """Clang does not find the C++ library of Debian's cross compiler by itself."""
    if "mingw" not in compiler:
        return []
    search = [compiler, "-E", "-xc++", "-v", os.devnull]
    listing = subprocess.run(search, capture_output=True, text=True, check=True).stderr
    folders = re.findall(r"^ (/\S+/c\+\+\S*)$", listing, re.M)
    return ["--target=x86_64-w64-mingw32", *(f"-isystem{folder}" for folder in folders)]


def sources_in(unit: pathlib.Path) -> list[pathlib.Path]:
    """The files of one of CMake's batches, or else the file itself."""
    if unit.parent.name != "Unity":
        return [unit]
    names = re.findall(r'^#include "(.*)"$', unit.read_text(), re.M)
    return [pathlib.Path(name).resolve() for name in names]


def complaints(build: pathlib.Path, flags: tuple[str, ...], sources: list[pathlib.Path]) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cc", dir=build) as joined:
        joined.write("".join(source.read_text() for source in sources))
        joined.flush()
        file = joined.name if len(sources) > 1 else str(sources[0])
        command = ["clang-tidy", "--quiet", f"--config-file={SETTINGS}", file, "--"]
        command += [flag for flag in flags[1:] if not flag.startswith("-Wa,")]
        command += flags_for_mingw(flags[0])
        run = subprocess.run(command, cwd=build, capture_output=True, text=True, check=False)
    return "" if run.returncode == 0 else run.stdout or run.stderr or "clang-tidy failed."


def check(build: pathlib.Path, cache: pathlib.Path, files: set[pathlib.Path]) -> bool:
    """Takes those that it has checked out of `files`."""
    database = json.loads((build / "compile_commands.json").read_text())
    commands = {pathlib.Path(entry["file"]).resolve(): entry["command"] for entry in database}
    inputs = inputs_by_source(build)
    version = subprocess.check_output(["clang-tidy", "--version"]).split(b"Host CPU")[0]

    def passes(unit: pathlib.Path, sources: list[pathlib.Path]) -> bool:
        flags = flags_of(commands[unit])
        key = hashlib.sha256(version + repr((flags, sources)).replace(str(ROOT), "").encode())
        # A batch's own text holds the path of the checkout.
        for file in sources + inputs[unit][1:] + [SETTINGS]:
            key.update(digest(file))
        stamp = cache / key.hexdigest()
        if not stamp.exists() and (found := complaints(build, flags, sources)):
            if len(sources) == 1:
                print(found, flush=True)
                return False
            if not all([passes(unit, [source]) for source in sources]):
                return False
        stamp.touch()
        return True

    jobs = []
    for unit in sorted(commands.keys() & inputs.keys()):
        if sources := [source for source in sources_in(unit) if source in files]:
            files.difference_update(sources)
            jobs.append((unit, sources))
    jobs.sort(key=lambda job: -len(job[1]))
    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda job: passes(*job), jobs))
    return all(results)


def main() -> int:
    split = sys.argv.index("--")
    cache, build = (pathlib.Path(argument).resolve() for argument in sys.argv[1:split])
    files = {pathlib.Path(name).resolve() for name in sys.argv[split + 1 :] if name.endswith(".cc")}
    cache.mkdir(parents=True, exist_ok=True)
    passed = check(build, cache, files)
    for file in sorted(files):
        print(f"{file} is not compiled in {build}, so it cannot be checked.")
    return 0 if passed and not files else 1


if __name__ == "__main__":
    sys.exit(main())
