"""diorama batch, in one process."""

import fcntl
import json
import os
import shutil
import subprocess
import time
from html.parser import HTMLParser
from urllib.parse import unquote

from product import (DIORAMA, PATIENCE, ROOT, SMALL_PICTURE, ProductTest, diorama, environment,
                     files_in, read_scene, shared_scene)

LAYOUTS = ("--formats", "json", "--no-models")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [unquote(value) for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


class Batch(ProductTest):
    def batch(self, rows, *arguments, status=0, name="rooms.csv"):
        self.write(name, rows)
        result = diorama("batch", name, "--out", self.out, *arguments, cwd=self.scratch)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def refuse_batch(self, status, words, rows):
        self.refuse(status, words, "batch", self.write("rooms.csv", rows), "--out", self.out)

    def manifest(self, status="done"):
        entries = map(json.loads, (self.out / "manifest.jsonl").read_text().splitlines())
        return [entry for entry in entries if entry["status"] == status]

    def ids(self):
        return [entry["id"] for entry in self.manifest()]

    def written(self):
        return {path.parent.name: (path.stat().st_ino, path.stat().st_mtime_ns)
                for path in self.out.glob("*/scene.json")}

    def test_a_row_gives_the_bytes_that_scene_gives(self):
        self.batch("prompt,seed,size,id\nprison cell,4,3x4,cell\n", *SMALL_PICTURE)
        self.succeed("scene", "prison cell", "--seed", 4, "--size", "3x4", *SMALL_PICTURE,
                     "--out", "alone")
        self.assert_same_files(self.out / "cell", self.scratch / "alone")
        self.assertIn("cell/scene.png", Page(self.out / "index.html").links)

    def test_ids_default_to_prompt_and_seed_and_ranges_are_spelt_out(self):
        self.batch("prompt,seed,id\nLiving Room,9-11,\noffice,,\nbedroom,2-3,guest\n", *LAYOUTS)
        self.assertEqual(self.ids(), ["living-room-9", "living-room-10", "living-room-11",
                                      "office-1", "guest-2", "guest-3"])
        self.assertEqual(read_scene(self.out / "guest-3"), read_scene(shared_scene("bedroom", 3)))

    def test_json_lines_hold_whole_requests(self):
        rows = [{"id": 7, "prompt": "office", "seed": 2, "room": {"width": 6, "depth": 5}},
                {"prompt": "office", "seed": "3-4", "size": "4x4"}, {"promt": "office"}]
        messages = self.batch("\n".join(map(json.dumps, rows)), *LAYOUTS, name="a.jsonl", status=1)
        self.assertEqual(self.ids(), ["7", "office-3", "office-4"])
        self.assertEqual(read_scene(self.out / "7")["room"]["width"], 6)
        self.assertIn('a.jsonl:3: unknown field "promt"; did you mean "prompt"?', messages)

    def test_a_row_may_be_a_story(self):
        folder = ROOT / "data/stories/last-bridge"
        story = {"domain": (folder / "domain.pddl").read_text(),
                 "problem": (folder / "prob01.pddl").read_text()}
        row = json.dumps({"id": "bridge", "story": story})
        self.batch(row, *LAYOUTS, name="a.jsonl")
        self.assertGreater(len(read_scene(self.out / "bridge")["spaces"]), 1)
        self.assertIn("1 already there", self.batch(row, *LAYOUTS, name="a.jsonl"))

    def test_bad_rows_are_reported_by_line_and_the_rest_go_on(self):
        messages = self.batch("prompt,seed,size\noffice,1,\nkitchen,1,5x\n\nxyzzyq,1,\noffice,1,\n"
                              ",2,\nkitchen,9-2,\nbedroom,1,\n", *LAYOUTS, status=1)
        self.assertEqual(self.ids(), ["office-1", "bedroom-1"])
        self.assertEqual([entry["line"] for entry in self.manifest("failed")], [3, 5, 6, 7, 8])
        self.assertIn('rooms.csv:3: size "5x" needs two numbers, like 5x4\n', messages)
        self.assertIn('rooms.csv:6: id "office-1" is taken by line 2', messages)

    def test_an_id_cannot_leave_the_folder(self):
        (self.scratch / "elsewhere").mkdir()
        self.out.mkdir()
        (self.out / "link").symlink_to(self.scratch / "elsewhere")
        ids = ["../up", self.scratch / "absolute", "..", ".", "a/b", "a\\b", "link", "index.html",
               "manifest.jsonl", "models", "x" * 300]
        self.batch("prompt,id\n" + "".join(f"office,{name}\n" for name in ids), *LAYOUTS, status=1)
        self.assertEqual(len(self.manifest("failed")), len(ids))
        self.assertCountEqual(files_in(self.scratch),
                              ["rooms.csv", "out/manifest.jsonl", "out/index.html"])

    def test_the_page_keeps_text_as_text_and_its_links_work(self):
        self.batch("prompt,id\noffice,<b>&#%20 'é'?\n<iframe>xyzzyq,b\n", *LAYOUTS,
                   status=1)
        page = Page(self.out / "index.html")
        self.assertFalse(page.tags & {"b", "iframe"})
        self.assertIn("<b>&#%20 'é'?", page.text)
        self.assertIn("svg", page.tags)
        self.assertEqual([(self.out / link).is_file() for link in page.links], [True, True])

    def test_a_catalog_of_layouts_has_each_model_once(self):
        self.batch("prompt,seed\nprison cell,1-4\n", "--formats", "json")
        used = [model["hash"] for name in self.ids()
                for model in read_scene(self.out / name)["models"]]
        self.assertGreater(len(used), len(set(used)))
        models = files_in(self.out / "models")
        self.assertCountEqual(models, {f"{name}.glb" for name in used})
        self.assertTrue(all(model.startswith(b"glTF") for model in models.values()))

    def test_kills_lose_double_and_redo_nothing(self):
        rows = "prompt,seed\nprison cell,1-150\n"
        command = [DIORAMA, "batch", self.write("rooms.csv", rows), "--out", self.out, *LAYOUTS]
        finished = {}
        for _ in range(4):
            with subprocess.Popen(command, env=environment()) as process:
                deadline = time.monotonic() + PATIENCE
                while len(self.written()) < len(finished) + 5 and process.poll() is None:
                    self.assertLess(time.monotonic(), deadline)
                    time.sleep(0.002)
                process.kill()
            self.assertLessEqual(finished.items(), self.written().items())
            finished = self.written()
        with (self.out / "manifest.jsonl").open("a") as manifest:
            manifest.write('{"format":1,"id":"prison-ce')

        self.assertIn(f"{len(finished)} already there", self.batch(rows, *LAYOUTS))
        self.assertLessEqual(finished.items(), self.written().items())
        self.succeed("batch", "rooms.csv", "--out", "unbroken", *LAYOUTS)
        self.assert_same_files(self.out, self.scratch / "unbroken")
        self.assertIn("index-2.html", Page(self.out / "index.html").links)

    def test_a_second_run_makes_only_what_is_new_changed_or_gone(self):
        self.batch("prompt,id,size\noffice,same,\noffice,changed,4x4\noffice,gone,\n", *LAYOUTS)
        before = self.written()
        shutil.rmtree(self.out / "gone")
        messages = self.batch("prompt,id,size\noffice,new,\noffice,same,\noffice,changed,6x4\n"
                              "office,gone,\n", *LAYOUTS)
        self.assertRegex(messages, "3 made .* 1 already there")
        self.assertEqual(self.ids(), ["new", "same", "changed", "gone"])
        self.assertEqual(self.written()["same"], before["same"])
        self.assertEqual(read_scene(self.out / "changed")["room"]["width"], 6)

    def test_asking_for_other_formats_loses_no_file(self):
        rows = "prompt\nprison cell\n"
        self.batch(rows, "--formats", "png", *SMALL_PICTURE)
        picture = (self.out / "prison-cell-1/scene.png").read_bytes()
        self.batch(rows, "--formats", "json")
        self.assertEqual((self.out / "prison-cell-1/scene.png").read_bytes(), picture)
        self.assertTrue(files_in(self.out / "models"))
        self.assertIn("1 already there", self.batch(rows, *LAYOUTS))
        self.assertEqual(self.manifest()[0]["files"],
                         ["prison-cell-1/scene.json", "prison-cell-1/scene.png"])

    def test_an_id_may_start_with_a_hash(self):
        messages = self.batch("id,prompt\n#12,office\n# 13,bank\n", *LAYOUTS)
        self.assertEqual(self.ids(), ["#12"])
        self.assertIn("rooms.csv:3: is passed over as a comment", messages)

    def test_a_damaged_file_is_made_again(self):
        rows = "prompt,seed\nprison cell,1-4\n"
        self.batch(rows, "--formats", "json")
        self.batch(rows, *SMALL_PICTURE)
        whole = files_in(self.out)
        for name in ("prison-cell-1/scene.glb", "prison-cell-2/scene.json"):
            (self.out / name).write_bytes(whole[name][:len(whole[name]) // 2])
        picture = bytearray(whole["prison-cell-3/scene.png"])
        picture[500] ^= 1
        (self.out / "prison-cell-3/scene.png").write_bytes(picture)
        self.assertRegex(self.batch(rows, *SMALL_PICTURE), "3 made .* 1 already there")
        self.assertTrue(files_in(self.out) == whole)
        next((self.out / "models").iterdir()).write_bytes(b"glTF")
        self.batch(rows, *SMALL_PICTURE)
        self.assertTrue(files_in(self.out) == whole)

    def test_a_manifest_with_no_hashes_still_shows_a_cut_off_file(self):
        rows = "prompt,seed\nprison cell,1-2\n"
        self.batch(rows, "--formats", "glb")
        entries = [{**entry, "hashes": []} for entry in self.manifest()]
        (self.out / "manifest.jsonl").write_text("".join(json.dumps(e) + "\n" for e in entries))
        os.truncate(self.out / "prison-cell-1/scene.glb", 1000)
        self.assertRegex(self.batch(rows, "--formats", "glb"), "1 made .* 1 already there")

    def test_edits_and_other_peoples_files_are_kept(self):
        self.batch("prompt,id\noffice,a\n", *LAYOUTS)
        edited = json.dumps({**read_scene(self.out / "a"), "placements": []})
        (self.out / "a/scene.json").write_text(edited)
        self.assertIn("has been edited", self.batch("prompt,id\noffice,a\n", *LAYOUTS))
        (self.out / "b").mkdir()
        (self.out / "b/scene.json").write_text('{"mine": true}')
        rows = "prompt,id\nbank,a\nbank,b\nbank,c\n"
        self.assertIn("csv:2: a/scene.json: has changed", self.batch(rows, *LAYOUTS, status=1))
        self.assertEqual((self.out / "a/scene.json").read_text(), edited)
        self.assertEqual(read_scene(self.out / "b"), {"mine": True})
        self.assertIn("2 made", self.batch(rows, *LAYOUTS, "--overwrite"))
        (self.out / "index.html").write_text("<h1>My site</h1>")
        self.refuse_batch(2, "index.html: is not Diorama's", rows)

    def test_two_batches_do_not_share_a_folder(self):
        self.out.mkdir()
        folder = os.open(self.out, os.O_RDONLY)
        self.addCleanup(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX)
        self.refuse_batch(3, "another batch", "prompt\noffice")

    def test_a_file_that_cannot_be_a_batch_is_refused_whole(self):
        for rows, words in (("", "no header"), ("place,seed\noffice,1\n", "column prompt"),
                            ("prompt\n", "no rows"), ('[{"prompt": "office"}]', "JSON Lines"),
                            ("prompt,seed\noffice,1-600000\nbank,1-600000\n", "limit of 1000000")):
            with self.subTest(rows):
                self.refuse_batch(2, words, rows)

    def test_someone_elses_manifest_is_not_overwritten(self):
        self.out.mkdir()
        (self.out / "manifest.jsonl").write_text('{"mine": true}\n')
        self.refuse_batch(2, "manifest.jsonl:1", "prompt\nbank")
