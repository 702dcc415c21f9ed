"""The commands that tell what Diorama knows and has."""

import json

from product import ROOT, ProductTest


class Browsing(ProductTest):
    def test_the_version_and_help_are_printed(self):
        self.assertRegex(self.succeed("--version").stdout, r"^diorama \d+\.\d+\.\d+\n$")
        self.assertIn("--picture-size", self.succeed("scene", "--help").stdout)

    def test_every_place_of_the_gallery_is_listed(self):
        gallery = (ROOT / "docs/gallery/places.txt").read_text().splitlines()
        places = self.succeed("places").stdout.splitlines()
        self.assertGreaterEqual(len(places), 60)
        self.assertLessEqual({line for line in gallery if line and line[0] != "#"}, set(places))

    def test_places_in_the_open_are_listed_apart(self):
        self.assertIn("beach", self.succeed("places", "--sites").stdout.splitlines())
        self.assertNotIn("beach", self.succeed("places").stdout.splitlines())

    def test_expand_lists_things_with_their_counts(self):
        items = json.loads(self.succeed("expand", "kitchen", "--json").stdout)["items"]
        self.assertEqual({item["name"]: item["count"] for item in items}["stove"], 1)

    def test_search_finds_a_real_model(self):
        best = json.loads(self.succeed("assets", "search", "sofa", "--json").stdout)["assets"][0]
        self.assertIs(best["placeholder"], False)
        self.assertRegex(best["name"].lower(), "sofa|couch")

    def test_a_contact_sheet_shows_each_variant_of_the_named_things(self):
        listing = self.succeed("assets", "sheet", "sofa", "dining chair", "--tile", 64).stdout
        rows = [line.split("\t") for line in listing.splitlines()]
        self.assertEqual({label.split(" ", 1)[1] for _, label, _ in rows}, {"sofa", "dining chair"})
        self.assertGreater(len({source for _, _, source in rows}), 2)
        self.assertTrue((self.scratch / rows[0][0]).read_bytes().startswith(b"\x89PNG"))
