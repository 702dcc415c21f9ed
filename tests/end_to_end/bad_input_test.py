"""Bad input gets one clear line and the right exit status, and leaves no file."""

import json
import resource
import signal
import subprocess

from product import DIORAMA, SMALL_PICTURE, ProductTest, environment, files_in, shared_scene

NO_ANSWER, BAD_INPUT, COULD_NOT_FINISH = 1, 2, 3


def box(name, width=0.5):
    return {"id": name, "category": "box", "size": {"width": width, "height": 0.5, "depth": 0.5}}


def relation(subject, label, target):
    return {"subject": subject, "label": label, "object": target}


def problem(*objects, relations=()):
    return {"room": {"width": 4, "depth": 4, "height": 2.5}, "objects": objects,
            "relations": relations}


class BadInput(ProductTest):
    def refuse_scene(self, status, words, *arguments, **changes):
        self.refuse(status, words, "scene", "--out", self.out, *arguments, **changes)

    def refuse_problem(self, words, content):
        self.refuse(BAD_INPUT, words, "place", self.write("problem.json", content))

    def test_an_empty_or_endless_prompt(self):
        self.refuse_scene(BAD_INPUT, "the prompt is empty; name a place")
        self.refuse_scene(BAD_INPUT, "prompt is empty", "")
        self.refuse_scene(BAD_INPUT, "prompt is empty", " \t ")
        self.refuse_scene(BAD_INPUT, "limit", "kitchen " * 3000)

    def test_an_unknown_place(self):
        self.refuse_scene(NO_ANSWER, "xyzzyq", "xyzzyq")
        self.refuse_scene(NO_ANSWER, "xyzzyq", "xyzzyq\nplughq")

    def test_a_prompt_that_is_not_text(self):
        self.refuse_scene(BAD_INPUT, "not UTF-8", "caf\udce9")

    def test_a_size_that_is_no_room(self):
        for size in ("0x4", "5x", "5", "-3x4", "nanx4", "1e9x4", "5x4 furlongs", "5000x4000"):
            with self.subTest(size):
                self.refuse_scene(BAD_INPUT, f'--size: "{size}"', "kitchen", f"--size={size}")

    def test_a_flag_with_a_wrong_value(self):
        for flag, value in (("--seed", "-1"), ("--seed", "4294967296"), ("--seed", "one"),
                            ("--threads", "0"), ("--restarts", "0"), ("--algorithm", "best"),
                            ("--formats", "json,obj"), ("--picture-size", "99999x9")):
            with self.subTest(flag=flag, value=value):
                self.refuse_scene(BAD_INPUT, flag, "kitchen", f"{flag}={value}")
        self.refuse_scene(BAD_INPUT, "oracle", "kitchen", "--sources", "oracle")

    def test_a_misspelt_flag_or_command(self):
        self.refuse_scene(BAD_INPUT, 'did you mean "--seed"?', "kitchen", "--sead", "2")
        self.refuse(BAD_INPUT, 'did you mean "scene"?', "sceen", "kitchen")
        self.refuse(BAD_INPUT, 'unexpected "b.json"', "place", "a.json", "b.json")

    def test_an_unwritable_folder_is_noticed_before_the_work(self):
        # Not even root can write in /proc. After any work, the unknown place would be the error.
        self.refuse(COULD_NOT_FINISH, "/proc/rooms: cannot write",
                    "scene", "xyzzyq", "--out", "/proc/rooms")
        file = self.write("notes.txt", "mine")
        self.refuse(BAD_INPUT, "is a file", "scene", "xyzzyq", "--out", file / "rooms")

    def test_one_file_that_cannot_be_written_stops_all_three(self):
        (self.out / "scene.png").mkdir(parents=True)
        self.refuse_scene(COULD_NOT_FINISH, "scene.png", "prison cell", *SMALL_PICTURE)

    def test_a_full_disk_leaves_the_older_scene_whole(self):
        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        shared_scene("kitchen")
        self.layout("prison cell")
        before = files_in(self.out)
        result = subprocess.run(
            [DIORAMA, "scene", "kitchen", "--formats", "json,glb", "--out", self.out],
            env=environment(), preexec_fn=fill_the_disk, capture_output=True, text=True)
        self.assertEqual(result.returncode, COULD_NOT_FINISH)
        self.assertIn("scene.glb: cannot write", result.stderr)
        self.assertTrue(files_in(self.out) == before)

    def test_a_full_standard_output(self):
        with open("/dev/full", "w") as full:
            status = subprocess.call([DIORAMA, "places"], env=environment(), stdout=full)
        self.assertEqual(status, COULD_NOT_FINISH)

    def test_a_missing_model_library(self):
        self.refuse_scene(COULD_NOT_FINISH, "sweethome3d-furniture", "kitchen",
                          DIORAMA_FURNITURE=self.scratch / "nowhere")

    def test_a_problem_with_duplicate_ids(self):
        self.refuse_problem("crate", problem(box("crate"), box("crate")))

    def test_a_problem_with_an_unknown_id(self):
        self.refuse_problem("ghost", problem(box("a"), relations=[relation("a", "faces", "ghost")]))

    def test_a_problem_with_a_support_cycle(self):
        relations = [relation("hen", "on_top", "egg"), relation("egg", "on_top", "hen")]
        self.refuse_problem("hen", problem(box("hen"), box("egg"), relations=relations))

    def test_a_problem_with_a_negative_or_non_finite_size(self):
        for width in (-1, "NaN", "Infinity", float("nan"), float("inf")):
            with self.subTest(width):
                self.refuse_problem("size", problem(box("a", width)))
        self.refuse_problem("size", json.dumps(problem(box("a", 77))).replace("77", "1e999"))

    def test_a_problem_file_that_is_not_a_problem(self):
        self.refuse(BAD_INPUT, "absent.json: cannot read", "place", "absent.json")
        self.refuse_problem("problem.json: is empty", "")
        self.refuse_problem("problem.json:2:", '{"room":\n {"width": 4,')
        self.refuse_problem('did you mean "width"?', {"room": {"widht": 4}})

    def test_a_room_file_with_a_door_outside_its_wall(self):
        room = {"width": 4, "depth": 4, "doors": [{"wall": "north", "offset": 9, "width": 0.9}]}
        self.refuse_scene(BAD_INPUT, "doors[0]", "office", "--room", self.write("room.json", room))

    def test_an_unknown_word_of_a_look(self):
        facts = self.write("mine.facts", "format: 1\nplace: kitchen\n  light: wram\n")
        self.refuse(BAD_INPUT, 'mine.facts:3: light "wram" is unknown; use one of day, warm, cool',
                    "knowledge", "import", facts)
        scene = json.loads((shared_scene("kitchen") / "scene.json").read_text())
        scene["place"]["look"]["floor"]["material"] = "moon"
        self.refuse(BAD_INPUT, 'saved.json: place.look.floor "moon" is unknown; use one of planks',
                    "render", self.write("saved.json", scene))

    def test_a_scene_file_that_is_not_a_scene(self):
        self.refuse(BAD_INPUT, "no scene", "render", self.write("scene.json", {}))
        self.refuse(BAD_INPUT, "update Diorama", "render", self.write("scene.json", {"format": 9}))
