"""Checks that #include lines point the way that docs/architecture.md describes.

    layering.py [CHECKOUT]
"""

import pathlib
import re
import sys
from collections.abc import Iterator

# An engine may use those before it, but for the pairs in APART.
ENGINES = "base image results ui desktop web mcp agent session tools".split()
APART = {("web", "desktop")} | {
    (user, used) for user in ("mcp", "agent", "session") for used in ("desktop", "web")
}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
GOOGLETEST = ("gtest/", "gmock/")
PLATFORM = ("xcb/", "xkbcommon/", "systemd/")
# Code that all systems share uses no system's folder.
LINUX = ("linux", "x11", "atspi", "web")
SYSTEMS = {"linux": LINUX, "posix": ("posix", *LINUX), "win32": ("win32",)}


def knows_googletest(root: pathlib.Path, header: str) -> bool:
    if header.startswith(GOOGLETEST):
        return True
    public = root / "include" / header
    return public.is_file() and any(
        knows_googletest(root, inner) for inner in INCLUDE.findall(public.read_text())
    )


def objection(root: pathlib.Path, file: tuple[str, ...], header: str) -> str:
    used = header.split("/")
    if file[0] == "include":
        is_standard = "/" not in header and "." not in header
        if not is_standard and used[0] not in ("panecheck", "gtest", "gmock", "nlohmann"):
            return "a public header uses only the standard library, GoogleTest and nlohmann_json"
        return ""
    if used[0] in ("tests", "examples"):
        return "the product does not use its tests"
    if header.startswith(PLATFORM) and file[2] not in ("x11", "atspi"):
        return "platform code stays in src/desktop/x11 and src/desktop/atspi"
    for system, homes in SYSTEMS.items():
        if used[0] == "src" and system in used and not set(homes) & set(file):
            return f"only the code for {system} may use it"
    if file[:2] == ("src", "cli"):
        return ""
    if used[:2] == ["src", "cli"]:
        return "nothing uses the command line"
    if file[0] == "matchers":
        return ""
    if file[1] not in ENGINES:
        return f"src/{file[1]} has no place in the order of engines"
    if used[0] == "matchers" or knows_googletest(root, header):
        return "an engine does not know GoogleTest"
    if used[0] == "src" and (
        used[1] not in ENGINES[: ENGINES.index(file[1]) + 1] or (file[1], used[1]) in APART
    ):
        return f"src/{file[1]} may not use src/{used[1]}"
    return ""


def violations(root: pathlib.Path) -> Iterator[str]:
    for top in ("include", "matchers", "src"):
        for path in sorted(p for p in (root / top).rglob("*") if p.suffix in (".h", ".cc")):
            file = path.relative_to(root)
            for header in INCLUDE.findall(path.read_text()):
                if reason := objection(root, file.parts, header):
                    yield f"{file}: includes {header}, but {reason}."


if __name__ == "__main__":
    sys.exit("\n".join(violations(pathlib.Path(*sys.argv[1:]))) or None)
