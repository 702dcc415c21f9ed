"""No command loses a user's file, or leaves a file of one room beside those of another."""

import json
import re

from product import ROOT, SMALL_PICTURE, ProductTest, files_in, read_scene

JSON = ("--formats", "json")
STORY = [ROOT / "data/stories/last-bridge" / name for name in ("domain.pddl", "prob01.pddl")]


class OwnFiles(ProductTest):
    def scene(self, *arguments):
        return self.succeed("scene", *arguments, *SMALL_PICTURE)

    def assert_kept(self, words, *arguments):
        before = files_in(self.scratch)
        self.refuse(2, words, *arguments)
        self.assertTrue(files_in(self.scratch) == before)

    def test_a_folder_holds_the_files_of_one_room(self):
        self.scene("prison cell", "--formats", "glb,png")
        self.scene("prison cell", *JSON)
        self.assertEqual(sorted(files_in(self.scratch)), ["scene.glb", "scene.json", "scene.png"])
        self.assertIn("removed scene.glb", self.scene("office", "--restarts", 2, *JSON).stderr)
        self.assertEqual(list(files_in(self.scratch)), ["scene.json"])
        self.scene("prison cell", "--formats", "glb")
        self.assertEqual(list(files_in(self.scratch)), ["scene.glb"])

    def test_an_edit_is_kept_also_after_it_is_rendered(self):
        self.scene("prison cell")
        scene = read_scene(self.scratch)
        turned = next(item for item in scene["placements"] if item["yaw"] != 0)
        turned["yaw"] = 0
        self.write("scene.json", scene)
        self.assert_kept("scene.json: has changed", "scene", "prison cell", *JSON)
        self.succeed("render", "scene.json", "--formats", "json,glb")
        self.assertEqual(sorted(files_in(self.scratch)), ["scene.glb", "scene.json"])
        self.assert_kept("scene.json", "scene", "office", "--formats", "glb")
        self.scene("office", *JSON, "--overwrite")
        self.assertEqual(read_scene(self.scratch)["prompt"], "office")

    def test_files_of_other_programs_are_kept(self):
        self.scene("prison cell", *JSON, "--out", "saved")
        for name, command in (
                ("scene.json", ("scene", "prison cell", *JSON)),
                ("scene.glb", ("scene", "prison cell", "--formats", "glb")),
                ("scene.png", ("render", "saved/scene.json", *SMALL_PICTURE)),
                ("world.json", ("world", *STORY, *JSON)),
                ("sheet-01.png", ("assets", "sheet", "stool", "--seeds", 1, "--tile", 64)),
                ("notes.txt", ("tree", *STORY, "--dot", "notes.txt")),
                ("notes.txt", ("knowledge", "download", "--url", "http://127.0.0.1:1/",
                               "--out", "notes.txt"))):
            with self.subTest(command[0]):
                mine = self.write(name, {"mine": True})
                self.assert_kept(name, *command)
                mine.unlink()

    def test_a_folder_of_an_older_release_is_reused_if_its_scene_can_be_made_again(self):
        self.scene("prison cell", "--size", "3x4")
        (self.scratch / ".diorama-files").unlink()
        path = self.scratch / "scene.json"
        older = re.sub(r'"[0-9a-f]{32}"', lambda found: found[0][::-1], path.read_text())
        scene = json.loads(older)
        scene["placements"][0]["model"] = scene["models"][-1]["hash"]
        self.write("scene.json", scene)
        self.assert_kept("scene.json: may be someone's own work", "scene", "office", *JSON)
        path.write_text(older)
        self.scene("office", *JSON)
        self.assertEqual(list(files_in(self.scratch)), ["scene.json"])
