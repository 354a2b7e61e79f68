"""Kills every long command, fills its disk, locks it out, runs it twice at once and cuts its files.

No acknowledged result may be lost, and a run that is continued must equal an unbroken one.

    ERGODE_KILLS       kills for each command (default: 2). From 20 on, the other faults are
                       tried in many more places too
    ERGODE_SEED        picks the moments (default: 1)
    ERGODE_SMALL_DISK  an empty file system of some megabytes, to be filled. Without it, a limit
                       on the size of files stands in
    ERGODE_LAUNCHER    what to run in place of the packaged launcher
"""

import json
import os
import resource
import shutil
import signal
import struct
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import pytest

KILLS = int(os.environ.get("ERGODE_KILLS", 2))
SEED = os.environ.get("ERGODE_SEED", "1")
SMALL_DISK = os.environ.get("ERGODE_SMALL_DISK")
THOROUGH = KILLS >= 20
PATIENCE = 600
NOBODY = 65534
KILLED = -signal.SIGKILL
BUDGET = 24

INPUTS = {
    "normal.stan": "parameters { vector[3] x; } model { x ~ normal(1, 2); }"
    " generated quantities { real y = normal_rng(x[1], 1); }",
    "space.json": json.dumps({"parameters": [{"name": x, "low": -3, "high": 3} for x in "xy"]}),
    "bowl.awk": 'BEGIN { printf "%.17g\\n", (x - 1) * (x - 1) + 2 * (y + x) * (y + x) }',
    "triangle.ine": "H-representation\nbegin\n3 3 real\n0 1 0\n0 0 1\n1 -1 -1\nend\n",
    "table.csv": "x,y\n"
    + "".join(f"{i * 37 % 101 / 50},{int(i * 7 % 5 < 2)}\n" for i in range(3000)),
    "small.csv": "x,y\n" + "".join(f"{i % 11},{int(i % 5 < 2)}\n" for i in range(40)),
    "earlier.csv": "x,y,value\n" + "".join(f"{i / 100},0,{i}\n" for i in range(200)),
    "first.csv": "x,y\n0.5,0.25\n",
}
BOWL = "-- awk -v x={x} -v y={y} -f bowl.awk"

Process = subprocess.Popen[str]
Trial = tuple[dict[str, float], float]


@dataclass(frozen=True)
class Done:
    status: int
    out: str
    err: str


@dataclass(frozen=True)
class Bench:
    """A launcher, and a folder of inputs in which it runs. Any user can read both."""

    launcher: Path
    home: Path

    def fresh(self) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.home))
        folder.chmod(0o755)
        return folder / "run"

    def start(self, line: str, run: Path, **options: Any) -> Process:
        words = [word.replace("RUN", str(run)) for word in line.split()]
        streams = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")}
        return subprocess.Popen(
            [self.launcher, *words], cwd=self.home, text=True, **streams | options
        )

    def attempt(self, line: str, run: Path, **options: Any) -> Done:
        return finish(self.start(line, run, **options))

    def succeed(self, line: str, run: Path, **options: Any) -> str:
        done = self.attempt(line, run, **options)
        assert done.status == 0, done.err
        return done.out


def finish(process: Process) -> Done:
    try:
        out, err = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    assert "Exception" not in err and "\tat " not in err, err
    return Done(process.returncode, out, err)


@pytest.fixture(scope="module")
def bench(request: pytest.FixtureRequest) -> Iterator[Bench]:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        home.chmod(0o755)
        for file, text in INPUTS.items():
            (home / file).write_text(text)
        launcher = os.environ.get("ERGODE_LAUNCHER")
        if launcher is None:
            shutil.copytree(request.getfixturevalue("ergode").home, home / "ergode", symlinks=True)
        yield Bench(Path(launcher or home / "ergode" / "ergode"), home)


@pytest.fixture
def random(request: pytest.FixtureRequest) -> Random:
    return Random(f"{SEED} {request.node.name}")


# What a folder holds, read without Ergode.


def whole_lines(file: Path) -> list[str]:
    return file.read_text().split("\n")[:-1] if file.exists() else []


def chains(run: Path) -> dict[str, list[str]]:
    return {
        file.name: [line for line in whole_lines(file) if not line.startswith("#")]
        for file in run.glob("chain-*.csv")
    }


def trials(run: Path) -> list[Trial]:
    """Those with a result, by number. None may have two, or have failed."""
    points: list[dict[str, float]] = []
    values: dict[int, float] = {}
    for record in map(json.loads, whole_lines(run / "study.journal")):
        if "params" in record:
            points.append(record["params"])
        if "values" in record:
            number = record.get("trial_id", len(points) - 1)
            assert number not in values and record["values"], record
            values[number] = record["values"][0]
    return [(points[number], values[number]) for number in sorted(values)]


def logged_rows(run: Path) -> int:
    log = run / "checkpoints" / "rows.bin"
    data = log.read_bytes() if log.exists() else b""
    count = end = 0
    while end + 4 <= len(data):
        end += 8 + struct.unpack_from(">I", data, end)[0]
        count += end <= len(data)
    return count


def files(folder: Path) -> dict[str, bytes]:
    found = (file for file in folder.rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in found}


def bowl(point: dict[str, float]) -> float:
    return (point["x"] - 1) ** 2 + 2 * (point["y"] + point["x"]) ** 2


# The faults.


class Killer:
    """Kills at a random moment after a folder has first changed, on the process's own clock, so
    that a busy machine does not move it. It learns how long it can wait and still be in time."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.longest = 0.2
        self.kills = 0

    @contextmanager
    def hunting(self, run: Path, start: Callable[[], Process]) -> Iterator[Process]:
        """The process must have been waited for by the end."""
        delay = self.random.uniform(0, self.longest)
        while_saving = self.random.random() < 0.4
        before = last_change(run)
        process = start()

        def wait(condition: Callable[[], bool]) -> None:
            while process.returncode is None and not condition():
                time.sleep(0.002)

        def hunt() -> None:
            with suppress(OSError):
                wait(lambda: last_change(run) != before)
                moment = cpu_seconds(process) + delay
                wait(lambda: cpu_seconds(process) >= moment)
                seen = last_change(run)
                wait(lambda: not while_saving or last_change(run) != seen)
                process.kill()

        hunter = threading.Thread(target=hunt, daemon=True)
        hunter.start()
        yield process
        hunter.join()
        self.kills += process.returncode == KILLED
        self.longest *= 1.05 if process.returncode == KILLED else 0.8

    def attempt(self, bench: Bench, line: str, run: Path) -> Done:
        with self.hunting(run, lambda: bench.start(line, run)) as process:
            done = finish(process)
        assert done.status in (0, KILLED), done.err
        return done


def last_change(run: Path) -> int:
    """When a file was last made or renamed, as each save does."""
    folders = (run.parent, run, run / "checkpoints")
    return max(folder.stat().st_mtime_ns for folder in folders if folder.exists())


def cpu_seconds(process: Process) -> float:
    # What clock_getcpuclockid gives on Linux.
    return time.clock_gettime(~process.pid << 3 | 2)


@contextmanager
def full_disk(run: Path, share: float, whole: Path) -> Iterator[dict[str, Any]]:
    """Leaves a share of the room that the whole run takes. Gives the options for a process."""
    sizes = [len(content) for content in files(whole.parent).values()]
    if SMALL_DISK is None:
        limit = int(share * max(sizes))
        yield {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))}
        return
    ballast = run.parent.parent / "ballast"
    pages = sum(-(-size // 4096) for size in sizes)
    ballast.write_bytes(bytes(shutil.disk_usage(SMALL_DISK).free - int(share * pages) * 4096))
    try:
        yield {}
    finally:
        ballast.unlink()


@contextmanager
def place_to_fill(bench: Bench) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=SMALL_DISK or bench.home) as name:
        Path(name, "folder").mkdir()
        yield Path(name, "folder", "run")


def shares(random: Random) -> list[float]:
    if not THOROUGH:
        return [random.uniform(0.3, 0.9)]
    return [0, 0.03, 0.97, *(random.uniform(0.05, 0.95) for _ in range(3))]


@contextmanager
def read_only(folder: Path) -> Iterator[dict[str, Any]]:
    """Gives the options for a process that this binds."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def assert_refused(done: Done, *names: str) -> None:
    assert done.status in (1, 2), done
    assert any(name in done.err.partition("error: ")[2] for name in names), done.err


# Commands that resume continues.


@dataclass(frozen=True)
class Job:
    first: str
    again: str = "resume RUN"
    #: A finished run to start from.
    given: str = ""
    #: The file that it can least do without.
    vital: str = "chain-1.csv"

    @property
    def is_study(self) -> bool:
        return self.vital == "study.journal"

    def prepare(self, bench: Bench, run: Path) -> Path:
        if self.given:
            shutil.copytree(unbroken(bench, self.given), run)
        return run

    def line(self, run: Path, options: str = "") -> str:
        """What a user would give next."""
        begun = (run / "run.json").exists() or (run / "study.journal").exists()
        head, dashes, program = (self.again if begun else self.first).partition(" -- ")
        return f"{head} {options} --quiet{dashes}{program}"


NEW = "--seed 1 --output RUN"
CHAINS = f"--chains 2 --threads 2 {NEW}"
SHORT_RUN = f"regress small.csv --response y --draws 200 {CHAINS}"
JOBS = {
    "sample": Job(f"sample normal.stan --draws 2000 {CHAINS}"),
    "regress": Job(f"regress small.csv --response y --draws 2000 {CHAINS}"),
    "online": Job(
        f"regress table.csv --response y --online --every 50 {NEW}", vital="checkpoints/rows.bin"
    ),
    "polytope": Job(
        f"polytope sample triangle.ine --draws 4000 {CHAINS}", vital="checkpoints/model.bin"
    ),
    "resume": Job(
        SHORT_RUN.replace("200", "3000"),
        "resume RUN --draws 3000",
        given=SHORT_RUN,
        vital="checkpoints/state.bin",
    ),
    "optimize": Job(
        f"optimize space.json --budget {BUDGET} --first first.csv {NEW} {BOWL}",
        vital="study.journal",
    ),
    "infer": Job(
        f"infer space.json --budget 40 --draws 100 --threads 1 {NEW} {BOWL}", vital="study.journal"
    ),
}
each_job = pytest.mark.parametrize("job", JOBS.values(), ids=list(JOBS))


@cache
def unbroken(bench: Bench, line: str) -> Path:
    run = bench.fresh()
    (bench.home / f"{run.parent.name}.out").write_text(bench.succeed(line, run))
    return run


def printed(bench: Bench, line: str) -> str:
    return (bench.home / f"{unbroken(bench, line).parent.name}.out").read_text()


def assert_on_course(bench: Bench, job: Job, run: Path, done: Done) -> None:
    """All that the folder and the output hold so far is the start of the unbroken run's."""
    whole = unbroken(bench, job.first)
    assert trials(run) == trials(whole)[: len(trials(run))]
    lines = [line for line in done.out.split("\n")[:-1] if line.startswith('{"rows"')]
    for line in lines:
        rows = json.loads(line)["rows"]
        assert rows % 50 or line in printed(bench, job.first)
    if lines:
        assert rows <= logged_rows(run)
    elif not job.is_study and "--online" not in job.first:
        for name, draws in chains(run).items():
            assert draws == chains(whole)[name][: len(draws)]


def assert_equals_unbroken(bench: Bench, job: Job, run: Path) -> None:
    whole = unbroken(bench, job.first)
    assert chains(whole) or trials(whole)
    assert trials(run) == trials(whole)
    assert chains(run) == chains(whole)
    assert logged_rows(run) == logged_rows(whole)
    facts, expected = (json.loads((each / "run.json").read_text()) for each in (run, whole))
    for key in ("status", "draws", "gradients", "rows", "evaluations"):
        assert facts.get(key) == expected.get(key), key


def continue_to_the_end(bench: Bench, job: Job, run: Path) -> None:
    bench.succeed(job.line(run), run)
    assert_equals_unbroken(bench, job, run)


def killed_midway(bench: Bench, job: Job, random: Random) -> Path:
    killer = Killer(random)
    while True:
        run = job.prepare(bench, bench.fresh())
        done = killer.attempt(bench, job.line(run), run)
        if done.status == KILLED and (run / "run.json").exists():
            return run


@each_job
def test_kills(bench: Bench, job: Job, random: Random) -> None:
    killer = Killer(random)
    while killer.kills < KILLS:
        run = job.prepare(bench, bench.fresh())
        enough = min(KILLS, killer.kills + random.randint(4, 16))
        while killer.kills < enough:
            # A time limit saves a checkpoint long before one would be due.
            limit = random.choice(["", "--time-limit 0.05s"])
            kept = len(trials(run)), logged_rows(run)
            done = killer.attempt(bench, job.line(run, limit), run)
            assert_on_course(bench, job, run, done)
            assert len(trials(run)) >= kept[0] and logged_rows(run) >= kept[1]
            if done.status == 0 and not limit:
                assert_equals_unbroken(bench, job, run)
                break
        else:
            continue_to_the_end(bench, job, run)
        shutil.rmtree(run)


@each_job
def test_a_full_disk(bench: Bench, job: Job, random: Random) -> None:
    for share in shares(random):
        with place_to_fill(bench) as run:
            job.prepare(bench, run)
            with full_disk(run, share, unbroken(bench, job.first)) as options:
                done = bench.attempt(job.line(run), run, **options)
            if done.status != 0 or share < 0.9:
                assert_refused(done, "No space left", "File too large")
            assert_on_course(bench, job, run, done)
            continue_to_the_end(bench, job, run)


@each_job
def test_a_read_only_folder(bench: Bench, job: Job) -> None:
    run = unbroken(bench, job.first)
    before = files(run.parent)
    with read_only(run.parent) as options:
        assert_refused(bench.attempt(job.again, run, **options), "ermission denied")
        if THOROUGH:
            new = bench.attempt(job.first, run.with_name("new"), **options)
            assert_refused(new, "ermission denied")
            bench.succeed("summary RUN", run, **options)
    assert files(run.parent) == before


@each_job
def test_two_processes_on_one_folder(bench: Bench, job: Job, random: Random) -> None:
    runs = [job.prepare(bench, bench.fresh())]
    runs += [killed_midway(bench, job, random) for _ in range(2 * THOROUGH)]
    for run in runs:
        line = job.line(run)
        both = [bench.start(line, run) for _ in range(2)]
        one, other = sorted(map(finish, both), key=lambda done: done.status)
        assert one.status == 0, one.err
        if other.status != 0 or not line.startswith("resume"):
            assert_refused(other, "is in use", "is not empty")
        if job.is_study and line.startswith("resume"):
            # They share the work, so the trials are others.
            assert all(value == pytest.approx(bowl(point)) for point, value in trials(run))
            facts = json.loads(bench.succeed("summary RUN --trials --json", run))
            assert facts["status"] in ("finished", "stable")
            assert len(facts["trials"]) == len(trials(run)) <= facts["budget"]
        else:
            assert_equals_unbroken(bench, job, run)


def cut_copy(bench: Bench, source: Path, name: str, share: float) -> Path:
    run = Path(shutil.copytree(source, bench.fresh()))
    os.truncate(run / name, int(share * (run / name).stat().st_size))
    return run


def files_to_cut(run: Path) -> list[str]:
    """One of each kind."""
    found = sorted(name for name, content in files(run).items() if content)
    return list({"".join(filter(str.isalpha, name)): name for name in found}.values())


@each_job
def test_each_file_cut_short(bench: Bench, job: Job, random: Random) -> None:
    whole = unbroken(bench, job.first)
    summary = bench.succeed("summary RUN", whole).replace(str(whole), "") if THOROUGH else ""
    for name in files_to_cut(whole) if THOROUGH else [job.vital]:
        for share in [0, random.uniform(0.05, 0.95)] if THOROUGH else [0.6]:
            run = cut_copy(bench, whole, name, share)
            if THOROUGH and share:
                read = bench.attempt("summary RUN", run)
                if read.out.replace(str(run), "") != summary:
                    assert_refused(read, name)
            done = bench.attempt(job.again, run)
            if done.status == 0:
                assert_equals_unbroken(bench, job, run)
            else:
                assert_refused(done, name)


def test_a_killed_run_takes_its_program_along(bench: Bench) -> None:
    run = bench.fresh()
    script = run.with_name("slow.sh")
    script.write_text(
        "trap '' TERM; (sleep 600 & echo $! $$ > $0.new); mv $0.new $0.ids; sleep 600"
    )
    process = bench.start(f"optimize space.json --budget 1 {NEW} -- sh {script}", run)
    ids = Path(f"{script}.ids")
    while not ids.exists():
        assert process.poll() is None
        time.sleep(0.01)
    process.kill()
    finish(process)
    deadline = time.monotonic() + 60
    while any(map(is_running, ids.read_text().split())):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(process_id: str) -> bool:
    try:
        return ") Z " not in Path("/proc", process_id, "stat").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


# Ask and tell.

JOIN = f"RUN --space space.json --budget {BUDGET} --seed 1"


class Client:
    """Repeats each request until it is answered, as a careful user would."""

    def __init__(self, run: Path) -> None:
        self.run = run
        self.asked: dict[str, Any] | None = None
        self.told: list[Trial] = []

    def request(self) -> str:
        if self.asked is None:
            return "ask"
        return f"tell {self.asked['trial']} {bowl(self.asked['parameters'])!r}"

    def command(self) -> str:
        if self.asked is None:
            return f"ask {JOIN} --retry-after 0.001s"
        return self.request().replace("tell", "tell RUN") + " --json"

    def hear(self, line: str) -> bool:
        """Returns whether there was an answer, and there is more to do."""
        if not line.endswith("\n"):
            return False
        answer = json.loads(line)
        if self.asked is None:
            assert "trial" in answer, answer
            self.asked = answer
        else:
            assert answer["trial"] == self.asked["trial"], answer
            self.told.append((self.asked["parameters"], bowl(self.asked["parameters"])))
            self.asked = None
        return len(self.told) < BUDGET

    def converse(self, server: Process) -> Done:
        assert server.stdin and server.stdout
        with suppress(BrokenPipeError):
            going = len(self.told) < BUDGET
            while going:
                os.write(server.stdin.fileno(), f"{self.request()}\n".encode())
                going = self.hear(server.stdout.readline())
        return finish(server)

    def assert_nothing_lost(self) -> None:
        kept = trials(self.run)
        assert kept[: len(self.told)] == self.told and len(kept) <= len(self.told) + 1

    def serve_to_the_end(self, bench: Bench) -> None:
        assert self.converse(bench.start(SERVE, self.run)).status == 0
        assert trials(self.run) == self.told == trials(served(bench))


SERVE = f"serve {JOIN} --retry-after 0.001s"


@cache
def served(bench: Bench) -> Path:
    client = Client(bench.fresh())
    client.converse(bench.start(SERVE, client.run))
    assert len(trials(client.run)) == BUDGET
    return client.run


@pytest.mark.parametrize("command", ["serve", "ask and tell"])
def test_kills_lose_no_told_trial(bench: Bench, command: str, random: Random) -> None:
    killer = Killer(random)
    killer.longest = 0.03
    while killer.kills < KILLS:
        client = Client(bench.fresh())
        while killer.kills < KILLS and len(client.told) < BUDGET:
            if command == "serve":
                with killer.hunting(client.run, lambda: bench.start(SERVE, client.run)) as server:
                    assert client.converse(server).status in (0, KILLED)
            else:
                client.hear(killer.attempt(bench, client.command(), client.run).out)
            client.assert_nothing_lost()
        client.serve_to_the_end(bench)


def test_a_full_disk_loses_no_told_trial(bench: Bench, random: Random) -> None:
    for share in shares(random):
        with place_to_fill(bench) as run:
            client = Client(run)
            with full_disk(run, share, served(bench)) as options:
                done = client.converse(bench.start(SERVE, run, **options))
                assert_refused(done, "No space left", "File too large")
                for _ in range(2 * THOROUGH):
                    client.hear(bench.attempt(client.command(), run, **options).out)
            client.assert_nothing_lost()
            client.serve_to_the_end(bench)


def test_a_read_only_study_acknowledges_nothing(bench: Bench) -> None:
    client = Client(bench.fresh())
    client.hear(bench.succeed(client.command(), client.run))
    before = files(client.run)
    with read_only(client.run) as options:
        for line in [client.command(), "ask RUN", "serve RUN"][: 3 if THOROUGH else 1]:
            process = bench.start(line, client.run, **options)
            done = client.converse(process) if line.startswith("serve") else finish(process)
            assert_refused(done, "ermission denied")
            assert not done.out and not client.told
    assert files(client.run) == before


def test_two_servers_share_one_study(bench: Bench) -> None:
    run = bench.fresh()
    clients = [Client(run), Client(run)]
    line = f"serve RUN --space space.json --budget {2 * BUDGET} --seed 1"
    threads = [
        threading.Thread(target=client.converse, args=[bench.start(line, run)])
        for client in clients
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    told = clients[0].told + clients[1].told
    assert len(told) == 2 * BUDGET
    assert sorted(trials(run), key=repr) == sorted(told, key=repr)


@pytest.mark.skipif(not THOROUGH, reason="the cuts of optimize cover the same files")
def test_no_trial_is_handed_out_twice_after_a_cut(bench: Bench, random: Random) -> None:
    whole = served(bench)
    for name in files_to_cut(whole):
        for share in (0, random.uniform(0.05, 0.95)):
            run = cut_copy(bench, whole, name, share)
            done = bench.attempt(f"ask RUN --budget {BUDGET + 1}", run)
            if done.status == 0:
                assert json.loads(done.out)["trial"] == BUDGET and trials(run) == trials(whole)
            else:
                assert_refused(done, name)


# Commands that write their result in one go.

APPROXIMATIONS = {
    "mode": f"mode normal.stan {NEW}",
    "laplace": f"laplace normal.stan {NEW}",
    "pathfinder": f"pathfinder normal.stan {NEW}",
    "generate": f"generate normal.stan STAN {NEW}",
}
WRITERS = {
    "volume": f"polytope volume triangle.ine {NEW}",
    "lab": "lab leapfrog --output RUN",
    "report": "report REGRESSION --to RUN.html",
    "csv": "export REGRESSION --format csv --to RUN.csv",
    "arviz": "export REGRESSION --format arviz --to RUN.nc",
    "getdist": "export REGRESSION --format getdist --to RUN",
}


def with_runs(bench: Bench, line: str) -> str:
    for word, job in (("STAN", "sample"), ("REGRESSION", "regress")):
        if word in line:
            line = line.replace(word, str(unbroken(bench, JOBS[job].first)))
    return line


def broken_attempts(bench: Bench, line: str, random: Random) -> Iterator[Path]:
    """Where the command ran out of room, or was killed."""
    for share in shares(random):
        with place_to_fill(bench) as run:
            with full_disk(run, share, unbroken(bench, line)) as options:
                done = bench.attempt(line, run, **options)
            assert done.status == 1 or (done.status == 0 and share > 0.9), done.err
            yield run
    killer = Killer(random)
    killer.longest = 0.05
    # The others are not long.
    while killer.kills < (KILLS if line.startswith(("polytope", "lab")) else KILLS // 20):
        run = bench.fresh()
        killer.attempt(bench, line, run)
        yield run


@pytest.mark.parametrize("line", APPROXIMATIONS.values(), ids=list(APPROXIMATIONS))
def test_part_of_the_draws_never_pass_for_all(bench: Bench, line: str, random: Random) -> None:
    line = with_runs(bench, line)
    whole = chains(unbroken(bench, line))
    for run in broken_attempts(bench, line, random):
        if chains(run) and not (chains(run) == whole and (run / "run.json").exists()):
            assert_refused(bench.attempt("summary RUN", run), "chain-")
        elif not chains(run) and THOROUGH and not (run / "run.json").exists():
            bench.succeed(line, run)
            assert chains(run) == whole


@pytest.mark.parametrize("line", WRITERS.values(), ids=list(WRITERS))
def test_a_file_is_whole_or_absent(bench: Bench, line: str, random: Random) -> None:
    line = with_runs(bench, line)
    whole = files(unbroken(bench, line).parent)
    for run in broken_attempts(bench, line, random):
        found = {name: data for name, data in files(run.parent).items() if name[-4:] != ".tmp"}
        for name, data in found.items():
            # Some hold the time that they took.
            assert json.loads(data) if name.endswith(".json") else len(data) == len(whole[name])
        if "run.paramnames" in found:
            assert {name for name in whole if name.endswith(".txt")} <= set(found)


@pytest.mark.parametrize("name", ["volume", "lab"])
def test_a_result_needs_a_folder_that_it_alone_can_write(bench: Bench, name: str) -> None:
    line, run = WRITERS[name], bench.fresh()
    both = [bench.start(line, run) for _ in range(2)]
    one, other = sorted(map(finish, both), key=lambda done: done.status)
    assert one.status == 0, one.err
    assert_refused(other, "is in use", "is not empty")
    with read_only(run.parent) as options:
        assert_refused(bench.attempt(line, run.with_name("new"), **options), "ermission denied")


def test_an_import_that_is_repeated_adds_each_row_once(bench: Bench, random: Random) -> None:
    line = "import RUN earlier.csv --space space.json --seed 1"
    for run in broken_attempts(bench, line, random):
        bench.succeed(line, run)
        assert [value for _, value in trials(run)] == list(range(200))


def test_predictions_that_do_not_fit_on_the_disk_are_a_failure(bench: Bench) -> None:
    with open("/dev/full", "w") as full:
        line = with_runs(bench, "predict REGRESSION small.csv")
        assert_refused(bench.attempt(line, bench.fresh(), stdout=full), "cannot write")
