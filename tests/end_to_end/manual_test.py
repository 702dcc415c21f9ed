"""The manual against the product: its links lead somewhere, and it leaves nothing out."""

import re
import unittest

from names import commands, http_routes, metrics
from product import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")]
SOURCES = ("bench", "cli", "cmake", "common", "data", "deploy", "platform", "proto", "scripts",
           "services", "web")


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"(?m)^#+ (.*)", prose(page))]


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
        found = commands()
        self.assertIn(("diorama", "votes", "import"), found)
        missing = {word for command, flags in found.items() for word in (*command[1:], *flags)
                   if not re.search(rf"[` \[]{word}(?![\w-])", manual)}
        self.assertEqual(missing, set())

    def test_it_names_each_route(self):
        manual = re.sub(r"{\w+}", "x", (ROOT / "docs/api.md").read_text())
        self.assertEqual([route for route in http_routes() if route not in manual], [])

    def test_it_names_each_metric(self):
        found = metrics()
        self.assertIn("diorama_backlog", found)
        manual = (ROOT / "docs/operations.md").read_text()
        self.assertEqual([name for name in found if f"`{name}`" not in manual], [])
