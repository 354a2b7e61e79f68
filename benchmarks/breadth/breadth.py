"""Times every command and its Java call on a tiny, a usual and a large input, beside a peer.

It prints a table in Markdown. A command's time is its whole process. The Java calls of a job are
made in one JVM with no options, from the smallest up, after one that warms it.
"""

import argparse
import os
import re
import shutil
import subprocess
from pathlib import Path

import jobs

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = os.environ.get("ERGODE", str(ROOT / "ergode"))
JAVA_ONLY = "read-"


def spell(job: jobs.Job, size: int, out: str) -> str:
    """The job's words, with its folder made ready."""
    shutil.rmtree(out, ignore_errors=True)
    if job.copy_of:
        shutil.copytree(job.copy_of.format(n=size), out)
    return job.words.format(n=size, out=out)


def ergode(words: str) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    command = ["time", "--format=%e %M", "--output=time.txt", LAUNCHER, *words.split()]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        raise RuntimeError(f"{words}: {done.stderr}")
    seconds, kilobytes = Path("time.txt").read_text().split()
    return float(seconds), int(kilobytes) / 1024


def java(job: jobs.Job, sizes: list[int]) -> list[float]:
    calls = [spell(job, size, f"out-{i}") for i, size in enumerate([sizes[0], *sizes])]
    jdk = subprocess.check_output(ROOT / "scripts" / "find-jdk", text=True).strip()
    jar = ROOT / "benchmarks" / "target" / "ergode-benchmarks.jar"
    options = ["--add-modules", "jdk.incubator.vector", "-cp", str(jar)]
    command = [f"{jdk}/bin/java", *options, "dev.ergode.benchmarks.Calls", "seconds.txt", *calls]
    subprocess.run(command, check=True, capture_output=True)
    return [float(line) for line in Path("seconds.txt").read_text().split()][1:]


def show(numbers: list[float]) -> str:
    return " / ".join(f"{float(f'{number:.2g}'):,g}" for number in numbers)


def measure(job: jobs.Job, sizes: list[int], with_java: bool) -> str:
    seconds, peaks, theirs = [], [], []
    for size in sizes:
        if not job.words.startswith(JAVA_ONLY):
            took, peak = ergode(spell(job, size, "out"))
            seconds.append(took)
            peaks.append(peak)
        theirs.append(job.beside(size))
    calls = java(job, sizes) if with_java or not seconds else []
    ratios = [show([theirs[-1] / ours[-1]]) if ours else "" for ours in (seconds, calls)]
    cells = [job.name, " / ".join(f"{size:,}" for size in sizes), show(seconds), show(calls)]
    return " | ".join(["", *cells, show(peaks[-1:]), job.peer, show(theirs), *ratios, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the inputs, which are made once")
    parser.add_argument("--only", default="", help="a pattern for the jobs' names")
    parser.add_argument("--sizes", type=int, default=3, help="how many of the three")
    parser.add_argument("--java", action=argparse.BooleanOptionalAction, default=True)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    os.chdir(arguments.work)
    if not Path("prepared").exists():
        jobs.prepare(ergode)
        Path("prepared").touch()
    ergode("--version")
    print("| Job | Sizes | Command | Java | Peak MB | Beside | Its seconds | Ratio | From Java |")
    print("| --- " * 9 + "|")
    for job in jobs.ALL:
        if re.search(arguments.only, job.name):
            sizes = list(job.sizes[: arguments.sizes])
            print(measure(job, sizes, arguments.java).strip(), flush=True)


if __name__ == "__main__":
    main()
