"""What the manual names exists, also in commands that are not run, and it names every option."""

import re
import shlex
import subprocess
from urllib.parse import unquote, urlsplit

import pytest

from conftest import ROOT
from pages import PAGES, README

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
# Those of Java and of stanc.
FOREIGN_OPTIONS = {"--add-modules", "--info"}
SOURCE_FOLDERS = ("acceptance/", "benchmarks/", "examples/", "scripts/", "docs/", "cli/src/")
SCRIPT = re.compile(r"\bpython (\S+\.py)([^&#]*)")

each_page = pytest.mark.parametrize("page", PAGES.values(), ids=str)


@pytest.fixture(scope="module")
def options(ergode):
    """For each command, those that its help lists."""
    commands = re.findall(r"^  ([a-z]+) ", ergode("--help"), re.MULTILINE)
    listed = re.compile(r"^  (--\S+)", re.MULTILINE)
    return {each: set(listed.findall(ergode(each, "--help"))) for each in commands}


def own_words(snippet):
    """Without a comment, and without the program that follows --."""
    return re.split(r" -- | # ", snippet)[0]


@each_page
def test_links_resolve(page):
    for link in (each for each in map(urlsplit, page.links) if not each.scheme):
        target = (page.path.parent / unquote(link.path)).resolve() if link.path else page.path
        assert target.exists(), link.path
        assert not link.fragment or link.fragment in PAGES[target].anchors, link.geturl()


def test_the_readme_links_to_every_page():
    linked = {ROOT / urlsplit(link).path for link in README.links}
    assert PAGES.keys() - linked == {README.path}


@each_page
def test_options_belong_to_their_commands(page, options):
    call = re.compile(rf"(?:^|ergode |ergode-spark.jar )({'|'.join(options)}) (.*)")
    for snippet in map(own_words, page.commands + page.spans):
        if named := re.search(r"ergode(?:-spark.jar)? ([a-z]+)", snippet):
            assert named[1] in options, snippet
        if found := call.search(snippet):
            assert set(OPTION.findall(found[2])) <= options[found[1]], snippet
        elif snippet.startswith("--"):
            known = FOREIGN_OPTIONS.union(*options.values(), ["--version"])
            assert set(OPTION.findall(snippet)) <= known, snippet


def test_every_command_and_option_is_documented(options):
    pages = [page for page in PAGES.values() if page.name != "CHANGELOG.md"]
    code = " ".join(snippet for page in pages for snippet in page.commands + page.spans)
    assert set().union(*options.values()) - set(OPTION.findall(code)) == set()
    assert options.keys() - set(code.split()) == set()


@each_page
def test_files_and_classes_exist(page):
    for snippet in page.commands + page.spans:
        for word in re.findall(r"[\w./-]+", snippet):
            if word.startswith(SOURCE_FOLDERS) and "/target/" not in word:
                assert (ROOT / word).exists(), snippet
            elif re.fullmatch(r"dev\.ergode(\.[a-z]+)+\.[A-Z]\w+", word):
                assert list(ROOT.glob(f"*/src/main/java/{word.replace('.', '/')}.java")), snippet


@each_page
def test_shell_blocks_parse_and_their_scripts_have_the_options(page):
    for block in (each for each in page.blocks if each.language == "sh"):
        subprocess.run(["bash", "-n"], input=block.text, text=True, check=True)
        folder = ROOT
        for command in block.commands():
            if command.startswith("cd "):
                folder /= shlex.split(command)[1]
            for script, arguments in SCRIPT.findall(command):
                source = (folder / script).read_text()
                assert all(f'"{each}"' in source for each in OPTION.findall(arguments)), command
