#!/usr/bin/env python3
"""Builds an archive of the program for this platform, which needs neither Rust nor Node, and prints its path.

It holds the program, its shell completions and manual pages, the manual, the scenarios and all the licences.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "crates/escalade/page"
COMPLETIONS = {"bash": "escalade.bash", "zsh": "_escalade", "fish": "escalade.fish", "powershell": "_escalade.ps1"}
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)(?!.*\.(rs|js|png)$)", re.IGNORECASE)
# It builds the page, and nothing of it is left there.
NOT_SHIPPED = "vite"
# It is not linked, but the built-in font is cut from it.
FONT_CRATE = "typst-assets"
PREAMBLE = """Escalade is built with the works below, and with Rust's standard library (MIT OR Apache-2.0).
It is based in part on the work of the Independent JPEG Group.
"""


def run(*words: str | Path, folder: Path = ROOT) -> str:
    program = shutil.which(words[0]) or sys.exit(f"error: {words[0]} is missing: this needs Rust 1.95 and Node 20.19")
    call = subprocess.run([program, *words[1:]], cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if call.returncode:
        sys.exit(f"error: `{' '.join(map(str, words))}` failed")
    return call.stdout


def works(metadata: dict[str, Any]) -> dict[str, Path]:
    """The folder of each crate and Node package that ends up in the program, by its name, version and licence."""
    tree = run("cargo", "tree", "--locked", "--package=escalade", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    found = {
        f"{crate['name']} {crate['version']} ({crate['license']})": Path(crate["manifest_path"]).parent
        for crate in metadata["packages"]
        if crate["source"] and ((crate["name"], f"v{crate['version']}") in linked or crate["name"] == FONT_CRATE)
    }
    for name in json.loads((PAGE / "package.json").read_bytes())["dependencies"].keys() - {NOT_SHIPPED}:
        package = json.loads((PAGE / "node_modules" / name / "package.json").read_bytes())
        found[f"{name} {package['version']} ({package['license']})"] = PAGE / "node_modules" / name
    return found


def licences(metadata: dict[str, Any]) -> str:
    """Each text once, under the works that carry it."""
    users: dict[str, list[str]] = {}
    for work, folder in sorted(works(metadata).items()):
        files = sorted(file for file in folder.rglob("*") if LICENCE_FILE.match(file.name) and file.is_file())
        texts = [file.read_text(encoding="utf-8", errors="replace").strip() for file in files]
        for text in dict.fromkeys(texts or ["These carry no text of their own, and are under the licences named."]):
            users.setdefault(text, []).append(work)
    rule = "=" * 80
    return PREAMBLE + "".join("\n".join(["", rule, *names, rule, text, ""]) for text, names in users.items())


def check_page(program: Path) -> None:
    """A build with no page only warns, and a release must have one."""
    with tempfile.TemporaryDirectory() as saves:
        words = [str(program), "serve", "--no-open", "--port=0", "--dir", saves]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            has_started = server.stdout is not None and b"http" in server.stdout.readline()
            server.kill()
    if not has_started:
        sys.exit("error: the program has no web app: `escalade serve` says why")


def write(file: Path, text: str) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(text.encode())


def fill(folder: Path, program: Path, metadata: dict[str, Any]) -> None:
    for name in ("docs", "examples", "scenarios"):
        shutil.copytree(ROOT / name, folder / name)
    for file in (program, *(ROOT / name for name in ("README.md", "CHANGELOG.md", "ARCHITECTURE.md", "LICENSE"))):
        shutil.copy(file, folder)
    write(folder / "THIRD-PARTY-LICENCES.txt", licences(metadata))
    for shell, name in COMPLETIONS.items():
        write(folder / "completions" / name, run(program, "completions", shell))
    index = run(program, "manual")
    write(folder / "man/escalade.1", index)
    for command in re.findall(r"^escalade\\-(\w+)\(1\)", index, re.MULTILINE):
        write(folder / f"man/escalade-{command}.1", run(program, "manual", command))


def main() -> None:
    host = run("rustc", "--print", "host-tuple").strip()
    is_windows = "windows" in host
    if not (PAGE / "node_modules").exists():
        run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", folder=PAGE)
    run("cargo", "build", "--locked", "--release", "--package=escalade")
    metadata = json.loads(run("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host}"))
    target = Path(metadata["target_directory"])
    program = target / "release" / ("escalade.exe" if is_windows else "escalade")
    check_page(program)
    name = f"escalade-{run(program, '--version').split()[1]}-{host}"
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch, name), program, metadata)
        print(shutil.make_archive(str(target / "dist" / name), "zip" if is_windows else "gztar", scratch, name))


if __name__ == "__main__":
    main()
