"""`diorama learn`."""

import json
import re
import statistics
import subprocess

from product import DIORAMA, ROOT, ProductTest, environment, reference

BAKERY = ROOT / "examples/bakery-visit.txt"


class Learning(ProductTest):
    def learn(self, corpus, *flags):
        self.told = self.succeed("learn", corpus, "--out", self.out, "--overwrite", *flags).stdout
        return json.loads((self.out / "plot.json").read_text())

    def test_new_stories_obey_the_graph_that_the_accounts_give(self):
        plot = self.learn(BAKERY, "--tell", "50")
        ids = {event["label"]: event["id"] for event in plot["events"]}
        self.assertEqual(plot["characters"], ["tom", "mia"])
        self.assertIn({"tom-pay-with-cash", "tom-swipe-card"},
                      [set(pair.values()) for pair in plot["exclusive"]])
        stories = [[ids[line] for line in story.splitlines()] for story in self.told.split("\n\n")]
        self.assertEqual(len(stories), 50)
        self.assertGreater(len(set(map(tuple, stories))), 5)
        for story in stories:
            for pair in plot["before"]:
                if set(pair.values()) <= set(story):
                    self.assertLess(story.index(pair["first"]), story.index(pair["then"]))
            for pair in plot["exclusive"]:
                self.assertFalse(set(pair.values()) <= set(story))
            self.assertLess(story.index("tom-order-cake"), story.index("tom-leave-bakery"))

    def test_the_plot_is_played_as_either_character_among_its_things(self):
        files = self.out / "domain.pddl", self.out / "problem.pddl"
        for player in ("tom", "mia"):
            self.learn(BAKERY, "--player", player)
            moves = []
            while (now := self.play(files, moves))["status"] == "PLAYING":
                self.assertLess(len(moves), 30)
                moves.append(next((step for step in now["plan"] if step in now["actions"]), "wait"))
            self.assertEqual(now["status"], "GOAL_REACHED")
            self.assertIn("(has tom box)", now["state"])
        self.succeed("world", *files, "--formats", "json", "--out", self.scratch / "world")
        world = json.loads((self.scratch / "world/world.json").read_text())
        self.assertEqual(world["areas"][0]["scene"]["place"]["name"], "bakery")
        self.assertLessEqual({"cake", "box"}, {prop["name"] for prop in world["props"]})

    def play(self, files, moves):
        result = subprocess.run([DIORAMA, "play", *files, "--json"], input="\n".join(moves),
                                env=environment(), capture_output=True, text=True, check=True)
        return json.loads(result.stdout.splitlines()[-1])

    def test_a_corpus_reads_alike_however_it_is_saved(self):
        clean = self.learn(BAKERY)
        text = BAKERY.read_text()
        lines = iter(range(1000))
        listed = "\n\n".join("\n".join(f"{n}. {line}" for n, line in enumerate(part.split("\n"), 1))
                             for part in text.strip().split("\n###\n"))
        for saved in (text.replace("\n", "\r\n").encode("utf-16"), listed.encode(),
                      text.replace("\n", "\n\n").encode(),
                      re.sub(r"(?m)^(?=\w)", lambda _: f"{next(lines)} ", text).encode()):
            (self.scratch / "saved.txt").write_bytes(saved)
            self.assertEqual(self.learn(self.scratch / "saved.txt"), clean)

    def test_stated_events_are_kept_apart_and_named(self):
        stated = self.write("events.json", json.dumps({"events": [
            {"label": 'Tom settles "up".', "sentences": [5, 13]}, {"sentences": [22]}]}))
        events = self.learn(BAKERY, "--events", stated)["events"]
        paying = next(event for event in events if event["label"] == 'Tom settles "up".')
        self.assertLessEqual({5, 13}, set(paying["sentences"]))
        self.assertNotIn(22, paying["sentences"])
        self.assertIn(r'label="Tom settles \"up\"."', (self.out / "plot.dot").read_text())

    def test_bad_input_is_refused_with_its_cure(self):
        out = ("--out", self.out)
        self.refuse(1, "no event is told twice", "learn", self.write("one.txt", "Al ran.\n"), *out)
        self.refuse(2, "long.txt:201: an account has over 200", "learn",
                    self.write("long.txt", "Al ran.\n" * 300), *out)
        self.refuse(2, 'did you mean "mia"', "learn", BAKERY, "--player", "mira", *out)
        self.assertFalse(self.out.exists())

    def test_events_agree_with_peoples(self):
        scores = []
        for gold in sorted(reference("data/plots").glob("*.gold")):
            self.learn(gold.with_suffix(".txt"))
            report = subprocess.check_output([reference("tools/check-plot"), "--json", gold,
                                              self.out / "plot.json"])
            scores.append(json.loads(report)["f1"])
        self.assertGreaterEqual(statistics.mean(scores), 0.78)
