"""Runs each page's snippets as printed, in a checkout that has followed the README."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import ROOT
from pages import PAGES, README

# By how a command starts, or by its page. test_references.py still checks all that they name.
NOT_RUN = {
    "./check": "it is what runs these tests",
    "bash install ": "test_installation.py runs it, on a repository of the working tree",
    "spark-submit ": "it needs a cluster; test_spark.py runs each kind of job on a local one",
    "docs/performance.md": "benchmarks need the peers, and take hours",
}
JVM_WARNING = "WARNING: Using incubator modules: jdk.incubator.vector"


class Reader:
    """Someone who types in the snippets. Each method is named for a language."""

    def __init__(self, folder, done=None):
        self.folder = folder
        self.printed = dict(done or {})
        jdk = subprocess.check_output(ROOT / "scripts" / "find-jdk", text=True).strip()
        path = [folder, Path(sys.executable).parent, f"{jdk}/bin", os.environ["PATH"]]
        self.environment = os.environ | {
            "PATH": os.pathsep.join(map(str, path)),
            "HOME": str(folder),
        }

    def follow(self, page):
        if page.name not in NOT_RUN:
            for block in page.blocks:
                getattr(self, block.language)(block)

    def run(self, command, status=0):
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == status, f"{command}\n{done.stderr}"
        return done

    def sh(self, block):
        """A comment that is JSON is what the command prints."""
        for line in block.commands():
            words = tuple(shlex.split(line, comments=True))
            if words not in self.printed and not line.startswith(tuple(NOT_RUN)):
                self.printed[words] = self.run(line).stdout
            if shown := re.search(r"# (\{.*)", line):
                assert json.loads(self.printed[words]) == json.loads(shown[1])

    def java(self, block):
        """The lines that print a number alone have comments that say about what it is."""
        (self.folder / "Snippet.java").write_text(block.text)
        options = "--add-modules jdk.incubator.vector -cp '.tools/app/lib/*'"
        printed = self.run(f"java {options} Snippet.java").stdout
        numbers = [float(each) for each in re.findall(r"^-?\d[\d.E-]*$", printed, re.MULTILINE)]
        shown = [float(each) for each in re.findall(r"// about (\S+)", block.text)]
        assert printed and numbers[len(numbers) - len(shown) :] == pytest.approx(shown, rel=0.1)

    def python(self, block):
        (self.folder / "snippet.py").write_text(block.text)
        assert self.run("python3 snippet.py").stdout

    def json(self, block):
        """A space is read, and anything else has the shape of a line that was printed."""
        shown = json.loads(block.text)
        if "parameters" in shown:
            (self.folder / "space.json").write_text(block.text)
            asked = json.loads(self.run("./ergode ask runs/space --space space.json").stdout)
            assert asked["parameters"].keys() <= {each["name"] for each in shown["parameters"]}
        else:
            lines = "".join(self.printed.values()).splitlines()
            assert shape(shown) in [shape(json.loads(each)) for each in lines if each[:2] == '{"']

    def text(self, block):
        """An error in a Stan model's statement, which it quotes."""
        line, statement = re.search(r"^ +(\d+) \| (.*)", block.text, re.MULTILINE).groups()
        before = "parameters { vector[3] a; } model {" + "\n" * (int(line) - 1)
        (self.folder / "model.stan").write_text(before + statement + "\n}")
        assert self.run("./ergode sample model.stan", status=2).stderr.endswith(block.text)


def shape(fields):
    return {key: type(value) for key, value in fields.items()}


@pytest.fixture(scope="module")
def newcomer(tmp_path_factory):
    # The launcher builds now, while Maven can still find the real home folder.
    subprocess.run([ROOT / "ergode", "--version"], check=True, timeout=900)
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("ergode", "cmdstan", ".tools"):
        (folder / name).symlink_to(ROOT / name)
    shutil.copytree(ROOT / "examples", folder / "examples")
    reader = Reader(folder)
    reader.follow(README)
    return reader


def test_the_launcher_adds_nothing_to_the_warning_of_the_jvm(newcomer):
    assert newcomer.run("./ergode summary runs/schools-1").stderr.splitlines() == [JVM_WARNING]


@pytest.mark.parametrize(
    "page", [page for page in PAGES.values() if page.blocks and page is not README], ids=str
)
def test_a_page_can_be_followed_after_the_readme(page, newcomer, tmp_path):
    copy = shutil.copytree(newcomer.folder, tmp_path / "checkout", symlinks=True)
    Reader(copy, newcomer.printed).follow(page)
