"""Records CmdStan's answers for the test programs and the function cases of the stan module.

Usage: python record_references.py WORK [NAME...], in the environment of benchmarks/sampling.
"""

import json
import math
import sys
from pathlib import Path

import cmdstan

RESOURCES = cmdstan.HERE.parents[1] / "stan" / "src" / "test" / "resources"
SEPARATOR = "  => "


def record_program(source: Path, work: Path) -> None:
    data = work / "none.json"
    data.write_text("{}")
    program = cmdstan.build(source.stem, source.read_text(), work, cmdstan.PLAIN)
    result = {"source": "CmdStan 2.39.0", **cmdstan.run(program, data, 4)}
    source.with_suffix(".json").write_text(json.dumps(result) + "\n")


def record_cases(file: Path, work: Path) -> None:
    """After each expression come, for two points, the log density and one slope of it."""
    cases = [line.split(SEPARATOR)[0] for line in file.read_text().splitlines()]
    statements = [
        f"if (which == {number}) target += probe({case.split(' // ')[0]});"
        for number, case in enumerate(cases)
    ]
    text = (file.parent / "template.stan").read_text().replace("  CASES", "\n".join(statements))
    program = cmdstan.build(f"cases_{file.stem}", text, work, cmdstan.PLAIN)
    data = work / "which.json"
    lines = []
    for number, case in enumerate(cases):
        data.write_text(json.dumps({"which": number}))
        points = cmdstan.run(program, data, 2)["points"]
        numbers = []
        for point in points:
            slope = sum(math.cos(i) * entry for i, entry in enumerate(point["gradient"]))
            numbers += [point["log_density"], slope]
        lines.append(case + SEPARATOR + " ".join(f"{number:.13g}" for number in numbers) + "\n")
        places = json.dumps({"source": "CmdStan 2.39.0", "points": [p["x"] for p in points]}) + "\n"
        shared = file.parent / "points.json"
        if number == 0 and file.stem == "containers":
            shared.write_text(places)
        elif shared.read_text() != places:
            print(f"CmdStan rejects one of the points for {case}", file=sys.stderr)
    file.write_text("".join(lines))


def main() -> None:
    work, names = Path(sys.argv[1]).resolve(), sys.argv[2:]
    work.mkdir(exist_ok=True)
    files = sorted(RESOURCES.glob("functions/*.txt")) + sorted(RESOURCES.glob("programs/*.stan"))
    for file in files:
        if not names or file.stem in names:
            (record_cases if file.suffix == ".txt" else record_program)(file, work)


if __name__ == "__main__":
    main()
