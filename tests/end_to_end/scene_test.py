"""diorama scene and render, on good input."""

import os
import pty
import struct
import subprocess

from product import (DIORAMA, PATIENCE, SMALL_PICTURE, ProductTest, environment, files_in,
                     read_scene, shared_scene)


def png_size(path):
    header = path.read_bytes()[:24]
    assert header.startswith(b"\x89PNG")
    return struct.unpack(">II", header[16:])


class Scene(ProductTest):
    def test_words_after_a_place_direct_it_though_its_name_is_a_things_too(self):
        place = self.layout("lavish art deco bar at night at eye level")["place"]
        self.assertEqual(place["name"], "bar")
        keys = ("wealth", "period", "time", "camera")
        self.assertEqual([place["direction"][key] for key in keys],
                         ["lavish", "art deco", "night", "eye"])

    def test_a_thing_that_is_a_place_too_stays_a_thing_beside_another(self):
        scene = self.layout("a bar by the fireplace")
        self.assertNotEqual(scene["place"]["name"], "bar")
        self.assertIn("fireplace", [one["category"] for one in scene["placements"]])

    def test_one_word_gives_three_files_in_the_current_folder(self):
        result = self.succeed("scene", "kitchen")
        self.assertEqual(sorted(files_in(self.scratch)), ["scene.glb", "scene.json", "scene.png"])
        self.assertEqual(png_size(self.scratch / "scene.png"), (1280, 720))
        self.assertEqual(result.stdout, "")
        self.assertNotIn("\r", result.stderr)

    def test_the_json_explains_the_room(self):
        scene = read_scene(shared_scene("kitchen", 2))
        self.assertEqual((scene["format"], scene["prompt"], scene["seed"]), (1, "kitchen", 2))
        self.assertTrue(all(scene["versions"].values()))
        self.assertCountEqual([model["hash"] for model in scene["models"]],
                              {placement["model"] for placement in scene["placements"]})
        explained = {thing["category"] for thing in scene["things"] if thing["reason"]}
        self.assertLessEqual({item["category"] for item in scene["placements"]}, explained)

    def test_each_model_has_the_size_of_its_placements(self):
        scene = read_scene(shared_scene("living room"))
        sizes = {model["hash"]: model["size"] for model in scene["models"]}
        for placement in scene["placements"]:
            for side, metres in placement["size"].items():
                self.assertAlmostEqual(sizes[placement["model"]][side], metres, delta=0.0021,
                                       msg=placement["id"])

    def test_one_thread_and_eight_give_the_same_bytes(self):
        for threads in (1, 8):
            self.succeed("scene", "restaurant", "--seed=7", f"--threads={threads}", *SMALL_PICTURE,
                         "--out", threads)
        self.assert_same_files(self.scratch / "1", self.scratch / "8")

    def test_another_seed_gives_another_room(self):
        first, second = (read_scene(shared_scene("bedroom", seed)) for seed in (1, 2))
        self.assertNotEqual([item["position"] for item in first["placements"]],
                            [item["position"] for item in second["placements"]])

    def test_two_processes_share_a_cold_cache(self):
        names = ("first", "second")
        processes = [subprocess.Popen(
            [DIORAMA, "scene", "kitchen", "--formats", "json,glb", "--out", self.scratch / name],
            env=environment(DIORAMA_HOME=self.scratch / "home")) for name in names]
        self.assertEqual([process.wait(PATIENCE) for process in processes], [0, 0])
        self.assert_same_files(*(self.scratch / name for name in names))

    def test_case_spaces_plurals_and_articles_name_the_same_place(self):
        kitchen = read_scene(shared_scene("kitchen"))
        for prompt in ("Kitchen", " kitchens ", "a kitchen"):
            with self.subTest(prompt):
                self.assertEqual(self.layout(prompt)["placements"], kitchen["placements"])

    def test_a_prompt_needs_no_quotes(self):
        self.succeed("scene", "living", "room", "--formats", "json")
        self.assertEqual(read_scene(self.scratch), read_scene(shared_scene("living room")))

    def test_a_size_may_be_written_in_words(self):
        room = self.layout("office", "--size", "5 by 4m")["room"]
        self.assertEqual((room["width"], room["depth"]), (5, 4))

    def test_a_measured_outline_is_straightened(self):
        def room(*corners, **more):
            return self.write("room.json", {"outline": [{"x": x, "z": z} for x, z in corners],
                                            **more})

        door = {"edge": 0, "offset": 3.912, "width": 0.9}
        made = self.layout("office", "--room", room(
            (0, 0), (4.812, 0.004), (4.809, 3.603), (0.003, 3.598), doors=[door]))["room"]
        self.assertEqual((made["width"], made["depth"], made["doors"][0]["offset"]),
                         (4.81, 3.6, 3.91))
        made = self.layout("office", "--room", room(
            (-0.002, 0.001), (-0.004, 5.998), (4.003, 6.004), (3.998, 3.5), (7.001, 3.5),
            (7.001, -0.003), (0.002, 0.003)))["room"]
        self.assertEqual([(corner["x"], corner["z"]) for corner in made["outline"]],
                         [(0, 0), (0, 6), (4, 6), (4, 3.5), (7.001, 3.5), (7.001, 0)])
        slanted = [(0, 0), (5, 0), (4.7, 4), (0, 4)]
        made = self.layout("office", "--room", room(*slanted))["room"]
        self.assertEqual([(corner["x"], corner["z"]) for corner in made["outline"]], slanted)

    def test_a_tiny_room_says_what_it_left_out(self):
        result = self.succeed("scene", "bedroom", "--size", "2x2", "--formats", "json")
        self.assertIn("left out", result.stderr)
        unplaced = read_scene(self.scratch)["unplaced"]
        self.assertTrue(unplaced and all(item["reason"] for item in unplaced))

    def test_a_saved_scene_renders_to_the_same_files(self):
        self.succeed("scene", "bathroom", *SMALL_PICTURE, "--out", "made")
        (self.scratch / "made/scene.json").rename(self.scratch / "saved.json")
        self.succeed("render", "saved.json", *SMALL_PICTURE, "--out", "again")
        self.assert_same_files(self.scratch / "made", self.scratch / "again")
        self.assertEqual(png_size(self.scratch / "again/scene.png"), (160, 90))

    def test_a_saved_scene_renders_the_same_where_its_models_were_never_made(self):
        saved = shared_scene("bedroom")
        self.succeed("render", saved / "scene.json", "--formats", "glb",
                     DIORAMA_HOME=self.scratch / "home")
        self.assertTrue((self.scratch / "scene.glb").read_bytes()
                        == (saved / "scene.glb").read_bytes())

    def test_the_cache_keeps_no_copy_of_a_scenes_files(self):
        self.succeed("scene", "prison cell", *SMALL_PICTURE, "--out", "out",
                     DIORAMA_HOME=self.scratch / "home")
        cached = set(files_in(self.scratch / "home").values())
        self.assertEqual([name for name, data in files_in(self.out).items() if data in cached], [])

    def test_a_terminal_is_shown_progress(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        subprocess.run([DIORAMA, "scene", "office", "--formats", "glb", "--out", self.out],
                       stderr=terminal, env=environment(TERM="xterm"), check=True)
        os.close(terminal)
        self.assertRegex(os.read(screen, 4096).decode(), "(?s)expand.*place.*render.*objects")
