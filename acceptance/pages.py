"""The manual's pages, parsed."""

from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from conftest import ROOT

GITHUB = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)


@dataclass(frozen=True)
class Block:
    language: str
    text: str

    def commands(self):
        """Those of a shell block, which has one to a line."""
        lines = self.text.splitlines() if self.language == "sh" else []
        return [line for line in lines if line.strip() and not line.startswith("#")]


class Page:
    def __init__(self, path: Path):
        self.path = path
        self.name = str(path.relative_to(ROOT))
        tokens = GITHUB.parse(path.read_text())
        inline = [child for token in tokens for child in token.children or ()]
        self.blocks = [Block(each.info, each.content) for each in tokens if each.type == "fence"]
        self.anchors = {each.attrs["id"] for each in tokens if each.type == "heading_open"}
        self.links = [each.attrs.get("href") or each.attrs["src"] for each in inline if each.attrs]
        self.spans = [each.content for each in inline if each.type == "code_inline"]
        self.commands = [command for block in self.blocks for command in block.commands()]

    def __str__(self):
        return self.name


PAGES = {
    path: Page(path)
    for pattern in ("*.md", "docs/*.md", "examples/*.md")
    for path in sorted(ROOT.glob(pattern))
}
README = PAGES[ROOT / "README.md"]
