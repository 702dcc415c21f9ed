"""`diorama bundle`, and the command that runs from one alone."""

import os
from pathlib import Path

from belongings import import_files
from product import ROOT, SMALL_PICTURE, ProductTest, files_in, read_scene
from sites import Site

FURNITURE = Path(os.environ.get("DIORAMA_FURNITURE", "/usr/share/sweethome3d/furniture"))
NOWHERE = {f"DIORAMA_{name}": "/nowhere" for name in ("DATA", "FURNITURE", "WORDNET", "FONT",
                                                      "PICTURES")}


class Bundles(ProductTest):
    def setUp(self):
        super().setUp()
        self.bundle = self.scratch / "game/bundle"
        self.alone = {"DIORAMA_BUNDLE": self.bundle, "DIORAMA_HOME": self.scratch / "other",
                      **NOWHERE}

    def small_bundle(self):
        self.succeed("bundle", "--out", self.bundle, "--leave-out", "furniture")

    def test_it_alone_makes_the_same_bytes_with_all_that_was_added(self):
        (self.scratch / "furniture").mkdir()
        (self.scratch / "furniture/KatorLegaz.sh3f").symlink_to(FURNITURE / "KatorLegaz.sh3f")
        site = Site(self.scratch / "home", DIORAMA_FURNITURE=self.scratch / "furniture")
        import_files(site, self.scratch)
        site.run("bundle", "--out", self.bundle)
        written = files_in(self.bundle)
        glb = ("--formats", "json,glb")
        for name, arguments in {
                "own": ("scene", "snug", "--libraries", "mine", *SMALL_PICTURE),
                "imported": ("scene", "izakaya", *glb, "--libraries", "katorlegaz,recipes"),
                "building": ("scene", "a cottage with a garden", "--formats", "json"),
                "world": ("world", "domain.pddl", "problem.pddl", "--formats", "json"),
                "story": ("story", *(ROOT / "data/stories/high-water").glob("*.story"))}.items():
            self.succeed(*arguments, "--out", f"want/{name}", **site.variables)
            self.succeed(*arguments, "--out", f"got/{name}", **self.alone)
        self.assert_same_files(self.scratch / "want", self.scratch / "got")
        snug = read_scene(self.scratch / "got/own")
        self.assertGreater(snug["crowd"]["backed"], 0)
        self.assertIn("Props/Bed", [model["prefab"] for model in snug["models"]])
        self.assertEqual(files_in(self.bundle), written)
        credits = written["CREDITS.md"].decode()
        for owed in ("Princeton", "ConceptNet", "| mine/", "| katorlegaz/", "CC-BY"):
            self.assertIn(owed, credits)
        self.assertIn(b"MIT", written["licences/diorama.txt"])

    def test_a_wrong_damaged_or_newer_one_is_refused_with_the_cure(self):
        scene = ("scene", "kitchen", "--formats", "json")
        self.refuse(2, "is no bundle", *scene, **self.alone)
        self.small_bundle()
        for name, change, words in (
                ("bundle.txt", lambda text: text.replace(b"format 1", b"format 2"), "upgrade"),
                ("bundle.txt", lambda text: text[:len(text) // 2], "bundle.txt: has other bytes"),
                ("wordnet/noun.exc", bytes.upper, "noun.exc: has other bytes"),
                ("data/assets/styles.tsv", lambda text: text.replace(b"\n", b"\r\n"), "binary")):
            sound = (self.bundle / name).read_bytes()
            (self.bundle / name).write_bytes(change(sound))
            self.refuse(3, words, *scene, **self.alone)
            (self.bundle / name).write_bytes(sound)
        facts = self.write("den.facts", "format: 1\nplace: lair\n  has: bed\n")
        self.succeed("knowledge", "status", **self.alone)
        (self.bundle / "font.ttf").rename(self.scratch / "font.ttf")
        self.refuse(3, "font.ttf: is missing", *scene, **self.alone)
        (self.scratch / "font.ttf").rename(self.bundle / "font.ttf")
        refused = Site(self.scratch / "other", **self.alone).attempt("knowledge", "import", facts)
        self.assertIn("which is only read", refused.stderr)

    def test_it_replaces_only_a_bundle_and_leaves_nothing_if_it_fails(self):
        self.out.mkdir()
        self.write("out/notes.txt", "mine")
        self.refuse(2, "is no bundle", "bundle", "--out", self.out, "--overwrite")
        self.small_bundle()
        self.small_bundle()
        self.refuse(2, "scopia", "bundle", "--out", self.bundle, "--leave-out", "scopya")
        self.refuse(3, "DIORAMA_WORDNET", "bundle", "--out", self.bundle, DIORAMA_WORDNET="/none")
        notes = self.write("game/bundle/notes.txt", "mine")
        self.refuse(2, "notes.txt", "bundle", "--out", self.bundle)
        self.succeed("bundle", "--out", f"{self.bundle}/", "--leave-out=furniture", "--overwrite")
        self.assertFalse(notes.exists())
        self.assertEqual(os.listdir(self.bundle.parent), ["bundle"])
