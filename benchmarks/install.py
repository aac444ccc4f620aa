"""Installs the last commit as a new user would, runs the README's commands, and times start-up.

The environment, the cache and the working folder are new and lie outside the checkout.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]


def seconds(*command, **settings):
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **settings)
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        sys.exit(done.stderr)
    return time.perf_counter() - start


def megabytes(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if not file.is_symlink()) / 1e6


def install(python, folder, from_wheel):
    """Gives the folder of the environment's programs."""
    subprocess.run([python, "-m", "venv", folder / "environment"], check=True)
    programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
    package = f"git+{ROOT.as_uri()}"
    if from_wheel:
        subprocess.run([programs / "pip", "wheel", "-q", "--no-deps", "-w", folder, package], check=True)
        [package] = folder.glob("*.whl")
    subprocess.run([programs / "pip", "install", "-q", package], check=True)
    has_torch = any((folder / "environment").glob("**/site-packages/torch"))
    print(f"installed: {megabytes(folder / 'environment'):.0f} MB, PyTorch: {'yes' if has_torch else 'no'}")
    return programs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--wheel", action="store_true", help="build a wheel first; default: from the git URL")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        docweft = install(arguments.python, folder, arguments.wheel) / "docweft"
        shutil.copytree(ROOT / "examples", folder / "examples")
        caches = {"DOCWEFT_CACHE": folder / "cache", "HF_HOME": folder / "hub"}
        settings = {"cwd": folder, "env": os.environ | {key: str(path) for key, path in caches.items()}}
        for line in re.findall(r"^docweft (.*)", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE):
            print(f"{seconds(docweft, *shlex.split(line, comments=True), **settings):6.1f} s  docweft {line}")
        for key, path in caches.items():
            print(f"{key}: {megabytes(path):.0f} MB")
        for line in ("--help", "translate --help", "score --help", "tune --help", "analyze pmi --help"):
            print(f"{min(seconds(docweft, *line.split()) for _ in range(5)):6.3f} s  docweft {line}")


if __name__ == "__main__":
    main()
