"""The manual against the product: its links lead somewhere, and it leaves nothing out."""

import re
import subprocess
import unittest

from product import BUILD, DIORAMA, ROOT
from protection_test import http_routes

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")]
SOURCES = ("bench", "cli", "cmake", "common", "data", "deploy", "platform", "proto", "scripts",
           "services", "web")


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"(?m)^#+ (.*)", prose(page))]


def help_pages(*command):
    """(command, its --help) for it and each command below it."""
    text = subprocess.check_output([*command, "--help"], text=True)
    yield command, text
    for name in re.findall(r"(?m)^  (\w[\w-]*) ", text.partition("Subcommands:")[2]):
        yield from help_pages(*command, name)


class Manual(unittest.TestCase):
    def test_each_link_has_its_file_and_heading(self):
        broken = []
        for page in PAGES:
            for link in re.findall(r"\]\((?!http)([^)]+)\)", prose(page)):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                if not target.exists() or anchor and anchors(target).count(anchor) != 1:
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])

    def test_each_page_that_the_code_names_exists(self):
        named = {name.decode() for folder in SOURCES for file in (ROOT / folder).rglob("*")
                 if file.is_file() for name in re.findall(rb"docs/[\w-]+\.md", file.read_bytes())}
        self.assertIn("docs/api.md", named)
        self.assertEqual([name for name in named if not (ROOT / name).exists()], [])

    def test_it_names_each_command_and_flag(self):
        manual = "".join(page.read_text() for page in PAGES)
        helps = [*help_pages(DIORAMA),
                 *(page for program in BUILD.glob("bin/diorama-*") for page in help_pages(program))]
        self.assertIn((DIORAMA, "votes", "import"), dict(helps))
        missing = {word for command, text in helps
                   for word in (*command[1:], *re.findall(r"(?m)^  (--[\w-]+)", text))
                   if not re.search(rf"[` \[]{word}(?![\w-])", manual)}
        self.assertEqual(missing, set())

    def test_it_names_each_route(self):
        manual = re.sub(r"{\w+}", "x", (ROOT / "docs/api.md").read_text())
        self.assertEqual([route for route in http_routes() if route not in manual], [])

    def test_it_names_each_metric(self):
        sources = "".join(file.read_text() for folder in ("platform", "services")
                          for file in (ROOT / folder).rglob("*.cc"))
        metrics = re.findall(r'(?:Counter|Gauge|Histogram) \w+{\s*"(\w+)"', sources)
        self.assertIn("diorama_backlog", metrics)
        manual = (ROOT / "docs/operations.md").read_text()
        self.assertEqual([name for name in metrics if f"`{name}`" not in manual], [])
