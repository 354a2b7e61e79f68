"""Builds Stan programs around oracle.cpp, in a private copy of CmdStan, and runs them."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
FAST = "STAN_NO_RANGE_CHECKS=true\nSTANCFLAGS+=--O1\nCXXFLAGS+=-march=native\n"
PLAIN = "O=0\n"


def home(work: Path, flags: str) -> Path:
    folder = work / ("cmdstan-fast" if flags == FAST else "cmdstan-plain")
    if not folder.exists():
        shutil.copytree(os.environ["CMDSTAN"], folder)
        shutil.copy(HERE / "oracle.cpp", folder / "src" / "cmdstan")
        with (folder / "make" / "local").open("a") as local:
            local.write(f"PRECOMPILED_HEADERS=true\nCMDSTAN_MAIN=src/cmdstan/oracle.cpp\n{flags}")
    return folder


def build(name: str, text: str, work: Path, flags: str) -> Path:
    """The program's executable, which is built again only if its text has changed."""
    source = work / "programs" / f"{name}.stan"
    program = source.with_suffix("")
    if not (program.exists() and source.read_text() == text):
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(text)
        program.unlink(missing_ok=True)
        made = subprocess.run(
            ["make", program], cwd=home(work, flags), capture_output=True, text=True, check=False
        )
        if made.returncode:
            raise RuntimeError(made.stderr)
    return program


def run(program: Path, data: Path, points: int, seconds: float = 0) -> dict[str, Any]:
    """Looks further out if the program rejects every point near 0."""
    for radius in (1, 2, 4):
        words = [program, data, points, radius, seconds]
        done = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False)
        result: dict[str, Any] = json.loads(done.stdout) if done.returncode == 0 else {}
        if len(result.get("points", [])) == points:
            return result
    raise RuntimeError(f"{program} on {data} has no usable point: {done.stderr[-400:]}")
