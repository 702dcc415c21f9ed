"""The Python package, and through it the C library, against the command."""

import json
import os
import subprocess
import sys
import threading

from product import BUILD, ROOT, SHARED, ProductTest, files_in, shared_scene

sys.path.insert(0, str(BUILD / "python"))
import diorama  # noqa: E402

STORY = """The Hall is a room. The Study is north of the Hall. The café key is in the Study.
The player is in the Hall. The story ends when the player has the café key."""


class Python(ProductTest):
    def setUp(self):
        super().setUp()
        self.engine = diorama.Engine(home=SHARED / "home")

    def python(self, *arguments, before=(), **variables):
        result = subprocess.run([*before, sys.executable, "-B", *arguments], cwd=self.scratch,
                                env={"PYTHONPATH": BUILD / "python", **variables},
                                capture_output=True, text=True, check=False)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_every_extent_has_the_commands_bytes(self):
        for prompt, words, formats in (
                ("kitchen", {"period": "1950s", "condition": "messy", "camera": "eye",
                             "time": "dusk", "look_seed": 4}, "json,glb,png"),
                ("cottage", {"extent": "building"}, "json,glb,tmj"),
                ("campsite", {"season": "autumn"}, "json,glb")):
            with self.subTest(prompt):
                flags = [f"--{name.replace('_', '-')}={word}" for name, word in words.items()]
                self.succeed("scene", prompt, "--seed=7", *flags, "--formats", formats,
                             "--picture-size=160x90", "--engine=colliders", "--out", prompt)
                self.engine.scene(prompt, 7, **words).save(
                    self.out / prompt, formats.split(","), picture_size=(160, 90), colliders=True)
                self.assert_same_files(self.scratch / prompt, self.out / prompt)

    def test_a_story_gives_the_commands_world_however_it_was_saved(self):
        story = self.scratch / "key.story"
        story.write_text(STORY, encoding="utf-16")
        self.succeed("world", story, "--formats=json,glb", "--out=command")
        self.engine.world(story).save(self.out, ["json", "glb"])
        self.assert_same_files(self.scratch / "command", self.out)
        self.succeed("render", self.out / "world.json", "--formats=glb", "--out=again")
        self.assertEqual(self.engine.load(self.out / "world.json").glb(),
                         (self.scratch / "again/world.glb").read_bytes())

    def test_the_example_needs_no_home_and_writes_only_its_folder(self):
        places = {name: str(self.scratch) for name in ("HOME", "TMPDIR", "XDG_DATA_HOME")}
        printed = self.python(ROOT / "examples/python/make_place.py", "kitchen", "out", **places)
        self.assertRegex(printed, r": \d\d+ things")
        self.assertEqual(os.listdir(self.scratch), ["out"])
        self.assert_same_files(self.out, self.saved_kitchen())

    def saved_kitchen(self):
        folder = self.scratch / "command"
        self.succeed("scene", "kitchen", "--formats=json,glb", "--out", folder,
                     DIORAMA_HOME=self.scratch / "home")
        return folder

    def test_placements_are_the_files_and_each_has_its_model(self):
        scene = self.engine.load(shared_scene("kitchen") / "scene.json")
        self.assertEqual(
            [(it.id, it.support, it.model, it.position, it.yaw, it.size)
             for it in scene.placements],
            [(it["id"], it["support"], it["model"], tuple(it["position"][axis] for axis in "xyz"),
              it["yaw"], tuple(it["size"][side] for side in ("width", "height", "depth")))
             for it in scene.data["placements"]])
        self.assertEqual({scene.model(it)[:4] for it in scene.placements}, {b"glTF"})
        self.assertRegex(repr(scene), r"<Scene 'kitchen', seed 1: \d+ things>")
        self.assertEqual(scene._repr_png_()[1:4], b"PNG")

    def test_an_edit_gives_another_scene(self):
        before = self.engine.scene("bedroom", size=(6, 5))
        added = before.add("piano")
        piano, = (it for it in added.placements if it.category == "piano")
        self.assertNotIn("piano", [it.category for it in before.placements])
        moved = added.move(piano.id, (3, 0, 2.5), yaw=90).reseed(5)
        self.assertEqual([(it.position, it.yaw) for it in moved.placements if it.id == piano.id],
                         [((3, 0, 2.5), 90)])
        self.assertNotIn(piano.id, [it.id for it in moved.remove(piano.id).placements])

    def test_a_session_is_played_saved_and_resumed(self):
        session = self.engine.session(self.write("key.story", STORY))
        session.say("north")
        resumed = self.engine.resume(json.loads(json.dumps(session.save())))
        take, = (action for action in resumed.actions if "take" in action)
        resumed.act(take)
        self.assertEqual((session.status, resumed.status), ("PLAYING", "GOAL_REACHED"))
        resumed.undo()
        self.assertEqual(resumed.status, "PLAYING")
        session.close()
        self.assertRaises(diorama.NoAnswer, session.act)

    def test_errors_have_a_type_and_a_cure(self):
        scene = self.engine.scene("pantry")
        for error, words, call in (
                (diorama.NoAnswer, "kitchen", lambda: self.engine.scene("kitchn")),
                (diorama.BadInput, "did you mean", lambda: self.engine.scene("bar", perod="x")),
                (diorama.BadInput, "ransacked", lambda: self.engine.scene("bar", condition="x")),
                (diorama.BadInput, r"like \(5, 4\)", lambda: self.engine.scene("bar", size="5x4")),
                (diorama.BadInput, "glb", lambda: scene.save(self.out, ["fbx"])),
                (diorama.BadInput, "null character", lambda: scene.save(f"{self.out}\0x")),
                (diorama.BadInput, "gone.json", lambda: self.engine.load("gone.json")),
                (diorama.BadInput, "bundle", lambda: diorama.Engine(self.scratch).places()),
                (diorama.BadInput, "0 for all", lambda: diorama.Engine(threads=-1).places())):
            with self.subTest(words), self.assertRaisesRegex(error, words):
                call()
        self.assertEqual(os.listdir(self.scratch), [])

    def test_saving_spares_someones_work(self):
        scene = self.engine.scene("pantry")
        self.out.mkdir()
        (self.out / "scene.glb").write_text("an artist's")
        with self.assertRaisesRegex(diorama.BadInput, "scene.glb: .* or ask to overwrite"):
            scene.save(self.out, ["json", "glb"])
        self.assertEqual(files_in(self.out), {"scene.glb": b"an artist's"})
        scene.save(self.out, ["glb"], overwrite=True)
        self.assertEqual(files_in(self.out), {"scene.glb": scene.glb()})

    def test_a_call_that_would_take_minutes_is_cancelled(self):
        cancel = diorama.Cancel()
        threading.Timer(0.5, cancel.set).start()
        with self.assertRaises(diorama.Cancelled):
            self.engine.scene("a large hotel with twelve storeys", restarts=10_000, cancel=cancel)
        self.assertIn("tavern", self.engine.places())

    def test_with_one_thread_it_starts_none_and_leaves_signals_alone(self):
        self.write("key.story", STORY)
        self.assertEqual(self.python("-c", """if True:
            def state():
                return [line for line in open("/proc/self/status")
                        if line.startswith(("Threads", "SigCgt", "SigIgn", "SigBlk"))]
            import diorama
            before = state()
            engine = diorama.Engine(threads=1)
            engine.scene("cottage").save("out", picture_size=(64, 36), navmesh=True)
            engine.session("key.story").act()
            print(state() == before or state())""", DIORAMA_HOME=SHARED / "home"), "True\n")

    def test_it_works_in_a_forked_process(self):
        self.assertEqual(self.python("-c", """if True:
            import diorama, multiprocessing
            def make(seed):
                return diorama.scene("pantry", seed).png((64, 36))
            here = make(1)
            with multiprocessing.get_context("fork").Pool(1) as pool:
                print(pool.apply_async(make, [1]).get(200) == here)"""), "True\n")
