"""Free text, added knowledge and added models, from the prompt to the layout."""

import re
import subprocess
import time

from geometry import before, footprint
from ports import reserve_port
from product import DIORAMA, PATIENCE, ProductTest, environment, read_scene

FACTS = "format: 1\nplace: snug\n  area: 9\n  has: {}\n"
PREFABS = "name,prefab,width,height,depth\nbed,{},1.6,0.9,2.1\n"


def named(scene, category):
    return [item for item in scene["placements"] if item["category"] == category]


def categories(scene):
    return {item["category"] for item in scene["placements"]}


def prefabs(scene):
    return {model["prefab"] for model in scene["models"]} - {""}


class Wishes(ProductTest):
    def test_a_piano_that_is_wished_by_the_window_stands_there(self):
        for seed in (1, 2, 3):
            scene = self.layout("bedroom with a piano next to the window", "--seed", seed)
            (piano,), room = named(scene, "piano"), scene["room"]
            gaps = [footprint(piano).distance(before(window, room, 0.01))
                    for window in room["windows"]]
            self.assertLessEqual(min(gaps), 0.6)

    def test_a_wished_thing_takes_its_spot_before_the_usual_ones(self):
        scene = self.layout("bedroom with a cat on the bed")
        self.assertEqual([cat["support"] for cat in named(scene, "cat")], ["bed_1"])

    def test_counts_and_sizes_in_words_reach_the_layout(self):
        scene = self.layout("an office with two desks, two windows and no plants, 6 by 4 by 3 m")
        room = scene["room"]
        self.assertEqual((room["width"], room["depth"], room["height"]), (6, 4, 3))
        self.assertEqual((len(named(scene, "desk")), len(room["windows"])), (2, 2))
        self.assertEqual([name for name in categories(scene) if "plant" in name], [])

    def test_a_wish_that_does_not_fit_is_noted(self):
        scene = self.layout("bathroom with nine pianos, 2 by 2 m")
        self.assertRegex("\n".join(scene["notes"]), r'room for \d of the 9 "piano"')


class Versions(ProductTest):
    def add(self, thing, prefab, *flags, **changes):
        self.succeed("knowledge", "import", self.write("snug.facts", FACTS.format(thing)), *flags,
                     **changes)
        self.succeed("assets", "add", self.write("art.csv", PREFABS.format(prefab)), "--library",
                     "game", *flags, **changes)

    def test_a_command_can_name_older_versions_and_a_resumed_batch_keeps_its_own(self):
        home = {"DIORAMA_HOME": self.scratch / "home"}
        flags = ("--formats", "json", "--libraries", "game")
        batch = ("batch", self.write("rows.csv", "prompt\nsnug\n"), *flags, "--out", self.out)
        self.add("bed", "Old", **home)
        self.succeed(*batch, **home)
        first = read_scene(self.out / "snug-1")
        self.add("sofa", "New", **home)

        self.succeed("scene", "snug", *flags, "--knowledge-version", first["versions"]["knowledge"],
                     "--library-version", first["versions"]["library"], **home)
        self.assertEqual(read_scene(self.scratch), first)
        self.succeed(*batch, "--seed", "1-2", **home)
        self.assertEqual(read_scene(self.out / "snug-2")["versions"], first["versions"])
        self.succeed(*batch, "--seed", "1-3", "--knowledge-version", "current", **home)
        self.assertIn("sofa", categories(read_scene(self.out / "snug-3")))
        self.refuse(3, "was not made from the data", "scene", "snug", "--knowledge-version", "1",
                    **home)

    def start(self, *command, **changes):
        process = self.enterContext(subprocess.Popen(
            command, text=True, env=environment(**changes), stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, cwd=self.scratch))
        self.addCleanup(process.kill)
        return process.stdout

    def start_redis(self):
        port = reserve_port()
        log = self.start("redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "")
        self.assertTrue(any("Ready to accept" in line for line in log))
        return f"redis://127.0.0.1:{port}"

    def start_replica(self, name, redis):
        log = self.start(DIORAMA, "serve", "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0",
                         "--redis", redis, DIORAMA_HOME=self.scratch / name)
        return next(found[1] for line in log if (found := re.search(r"gRPC on ([\d.:]+)", line)))

    def test_what_is_added_reaches_every_replica_and_old_versions_stay(self):
        redis = self.start_redis()
        client = {"DIORAMA_HOME": self.scratch / "client"}

        def ask(replica, *flags):
            self.succeed("scene", "snug", "--formats", "json", "--libraries", "game", "--server",
                         replica, *flags, **client)
            return read_scene(self.scratch)

        self.add("bed", "Old", "--redis", redis, **client)
        early = self.start_replica("early", redis)
        first = ask(early)
        self.assertEqual(prefabs(first), {"Old"})
        self.add("bed, 2", "New", "--redis", redis, **client)
        late = self.start_replica("late", redis)
        deadline = time.monotonic() + PATIENCE
        while ask(early) != ask(late):
            self.assertLess(time.monotonic(), deadline)
        self.assertEqual(prefabs(ask(early)), {"New"})
        # Another number of restarts, so that no cache answers.
        old = ask(late, "--restarts", 3, "--knowledge-version", first["versions"]["knowledge"],
                  "--library-version", first["versions"]["library"])
        self.assertEqual((prefabs(old), len(named(old, "bed"))), ({"Old"}, 1))
