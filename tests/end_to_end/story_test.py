"""`diorama play` and `diorama tree`, on the stories in data/stories."""

import json
import re
import subprocess

from product import DIORAMA, PATIENCE, ROOT, ProductTest, environment

STORIES = ROOT / "data/stories"
POLICIES = ("accommodate", "revise", "intervene")
TO_THE_STUDY = ("(walk ada garden hall)", "(walk ada hall study)")
BURN = "(burn ada desk study)"
CUT = "(cut-ropes tam rope-bridge knife woods cabin)"
THROW = "(throw-away mira matches gallery)"
LIFT = ("(walk noor tunnel shrine)", "(lift noor idol altar shrine)")


def story(name):
    return STORIES / name / "domain.pddl", STORIES / name / "prob01.pddl"


class Stories(ProductTest):
    def play(self, name, lines, *flags):
        result = subprocess.run([DIORAMA, "play", *story(name), *flags], input="\n".join(lines),
                                env=environment(), cwd=self.scratch, capture_output=True, text=True,
                                timeout=PATIENCE, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def moments(self, name, lines, *flags):
        output = self.play(name, lines, "--json", *flags).stdout
        moments = list(map(json.loads, output.splitlines()))
        self.assertEqual(len(moments), len(lines) + 1)
        return moments

    def saviours(self, name, lines):
        """The policies that keep the story alive on their own, with the last action carried out."""
        ends = {policy: self.moments(name, lines, "--policy", policy)[-1] for policy in POLICIES}
        self.assertNotEqual(ends["intervene"]["status"], "DEAD_END")
        self.assertNotIn(lines[-1], ends["intervene"]["history"])
        return [policy for policy, end in ends.items()
                if end["status"] != "DEAD_END" and lines[-1] in end["history"]]

    def test_only_accommodation_saves_the_spare_flint(self):
        self.assertEqual(self.saviours("spare-flint", [THROW]), ["accommodate"])
        end = self.moments("spare-flint", [THROW])[-1]
        self.assertIn("(take osk flint cellar)", end["history"] + end["plan"])

    def test_only_revising_events_saves_the_hidden_will(self):
        self.assertEqual(self.saviours("hidden-will", [*TO_THE_STUDY, BURN]), ["revise"])
        before, after = self.moments("hidden-will", [*TO_THE_STUDY, BURN])[-2:]
        self.assertIn("(hide grice will desk study)", before["history"])
        self.assertNotIn("(hide grice will desk study)", after["history"])
        self.assertIn("(in will trunk)", after["state"])

    def test_what_the_player_has_seen_is_not_revised(self):
        lines = [*TO_THE_STUDY, "(open ada desk study)", BURN]
        self.assertEqual(self.saviours("hidden-will", lines), [])

    def test_only_revising_the_domain_saves_the_stone_idol(self):
        self.assertEqual(self.saviours("stone-idol", LIFT), ["revise"])
        end = self.moments("stone-idol", LIFT)[-1]
        self.assertEqual(end["removed_effects"],
                         ["lift: (when (trapped ?plinth) (caved-in ?where))"])
        self.assertNotIn("(caved-in shrine)", end["state"])

    def test_only_intervention_saves_the_last_bridge(self):
        self.assertEqual(self.saviours("last-bridge", [CUT]), [])
        start, thrown, cut = self.moments("last-bridge", ["(throw-away tam tonic)", CUT])
        self.assertEqual(thrown, start)
        self.assertEqual(cut["history"], [CUT.replace("ropes", "ropes-fails")])
        self.assertEqual(set(start["state"]) ^ set(cut["state"]), {"(sharp knife)"})

    def test_a_policy_out_of_budget_says_so_and_passes_to_the_next(self):
        result = self.play("spare-flint", [THROW, "why"], "--budget", "1")
        self.assertIn("but it comes to nothing.", result.stdout)
        self.assertRegex(result.stdout, "accommodate: out of budget\n  revise: .*\n"
                                        "  intervene: succeeded")

    def test_a_player_who_follows_the_plan_ends_every_story(self):
        for problem in sorted(STORIES.glob("*/prob*.pddl")):
            command = [DIORAMA, "play", problem.with_name("domain.pddl"), problem, "--json",
                       "--strict"]
            with self.subTest(problem), subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
                now = json.loads(game.stdout.readline())
                self.assertEqual(sorted(now), ["actions", "history", "plan", "state", "status"])
                for _ in range(len(now["plan"])):
                    if not now["plan"]:
                        break
                    step = now["plan"][0] if now["plan"][0] in now["actions"] else "wait"
                    print(step, file=game.stdin, flush=True)
                    now = json.loads(game.stdout.readline())
                self.assertEqual(now["status"], "GOAL_REACHED")

    def test_the_printed_history_grows_by_each_step_that_happens(self):
        moments = self.moments("hidden-will", [*TO_THE_STUDY, "wait"])
        for line, before, after in zip(TO_THE_STUDY, moments, moments[1:]):
            self.assertEqual(after["history"][:len(before["history"]) + 1],
                             [*before["history"], line])
        self.assertNotIn("wait", moments[-1]["history"])

    def test_a_refused_line_gives_its_reason_and_changes_nothing(self):
        refusals = {"(give tam tonic wren woods)": "(at wren woods) does not hold",
                    CUT.replace("ropes", "ropes-fails"): "only intervention may use it",
                    "(crosss tam)": 'did you mean "cross"', "(cross (tam": "never closed",
                    "x" * 5000: "at most 4096 bytes"}
        result = self.play("last-bridge", refusals, "--json")
        self.assertEqual(len(set(result.stdout.splitlines())), 1)
        for line, words in zip(result.stderr.splitlines(), refusals.values(), strict=True):
            self.assertIn(words, line)
        result = self.play("spare-flint", ["(walk osk gallery kitchen)"])
        self.assertIn("is not the player", result.stderr)

    def test_text_play_has_look_inventory_numbers_undo_and_saved_games(self):
        text = self.play("last-bridge", ["inventory", "1", "save game.json", "undo", "9"])
        self.assertIn("You are carrying a tonic and a knife.\n", text.stdout)
        self.assertEqual(re.findall(r"^[A-Z]+$", text.stdout, re.MULTILINE),
                         ["WOODS", "CABIN", "WOODS"])
        self.assertIn("choose a number from 1 to", text.stderr)
        later = self.play("last-bridge", ["\ufeffload game.json\r", "give tam tonic wren cabin"])
        self.assertIn("Wren drinks the tonic.", later.stdout)
        self.assertIn("The story has reached its end.", later.stdout)

    def test_text_play_tells_nothing_that_happens_out_of_sight(self):
        text = self.play("hidden-will", [*TO_THE_STUDY, BURN, "look"]).stdout
        self.assertIn("desk", text)
        self.assertNotRegex(text.replace("[Get the will]", ""), "(?i)grice|will")

    def test_every_command_takes_a_story_in_sentences(self):
        written = self.write("a.story", "The Hall is a room. The Yard is north of the Hall.\n"
                             "The key is in the Yard. The story ends when the player has the key.")
        self.succeed("story", written, "--out", "out")
        pair = [self.scratch / "out" / name for name in ("domain.pddl", "problem.pddl")]
        plan = self.succeed("plan", written).stdout
        self.assertEqual(plan, "(go player hall yard)\n(take player key yard)\n")
        self.assertEqual(self.succeed("plan", *pair, "--strict").stdout, plan)
        self.succeed("validate", written, self.write("plan.txt", plan))
        self.assertIn("1 ending", self.succeed("tree", written).stdout)
        for files in ([written], pair):
            played = subprocess.run([DIORAMA, "play", *files], input="n\nx key\ntake it",
                                    env=environment(), capture_output=True, text=True, check=True)
            self.assertIn("You take the key.\n\n*** The end ***", played.stdout)
        self.succeed("world", written, "--out", "world", "--formats", "json")
        world = json.loads((self.scratch / "world/world.json").read_text())
        self.assertEqual([(prop["name"], prop["location"]) for prop in world["props"]],
                         [("key", "yard")])

    def test_a_story_that_cannot_be_read_or_cannot_end_is_refused(self):
        stage = "The Hall is a room. The key is a thing.\nThe story ends when the player has the "
        self.refuse(2, r'a.story:2:36: nothing in the story is called "the kye"', "story",
                    self.write("a.story", stage + "kye."), "--out", "out")
        self.assertFalse((self.scratch / "out").exists())
        for command in ("plan", "play", "tree"):
            self.refuse(1, "the player can never have the key", command,
                        self.write("b.story", stage + "key."))

    def test_the_tree_names_the_moves_that_kill_a_story_and_draws_it(self):
        report = self.succeed("tree", *story("last-bridge"), "--dot", "tree.dot").stdout
        self.assertIn(f"  {CUT}\n    first at the start\n    saved by intervene", report)
        self.assertNotIn("(throw-away tam knife)", report)
        drawing = (self.scratch / "tree.dot").read_text()
        states = re.findall(r"^  (s\d+) \[", drawing, re.MULTILINE)
        moves = re.findall(r"^  s\d+ -> (s\d+) \[", drawing, re.MULTILINE)
        self.assertTrue(report.startswith(f"{len(states)} states"), report)
        self.assertEqual(set(moves), set(states))
        self.assertGreater(len(moves), len(states), "equal states are merged")

        unaided = self.succeed("tree", *story("last-bridge"), "--policy", "accommodate").stdout
        self.assertIn(f"  {CUT}\n    first at the start\n    DEAD END", unaided)
        cut_short = self.succeed("tree", *story("base-case"), "--max-states", 3)
        self.assertIn("stopped at 3 states", cut_short.stderr)

    def test_an_actor_need_not_be_the_first_parameter(self):
        domain, problem = story("last-bridge")
        mended = re.sub(r"(:action cross\s+:parameters \()(\?\S+ - \S+) ([^)]*)", r"\1\3 \2",
                        domain.read_text())
        self.assertNotEqual(mended, domain.read_text())
        # The story's own words number the arguments.
        plain = ["--staging", self.write("plain.json", "{}")]
        result = subprocess.run([DIORAMA, "play", self.write("d.pddl", mended), problem, *plain],
                                input="1", env=environment(), capture_output=True, text=True,
                                check=True)
        self.assertEqual(result.stdout, self.play("last-bridge", ["1"], *plain).stdout)

    def test_a_misspelt_name_is_told_in_place_of_a_game_that_cannot_be_won(self):
        domain, problem = story("last-bridge")
        for right, wrong, status in (("(has tam tonic)", "(has tam tonik)", 1),
                                     ("(player tam)", "(playr tam)", 2)):
            text = problem.read_text().replace(right, wrong)
            line = text[:text.index(wrong)].count("\n") + 1
            result = subprocess.run([DIORAMA, "play", domain, self.write("p.pddl", text)], input="",
                                    env=environment(), capture_output=True, text=True, check=False)
            self.assertEqual((result.returncode, result.stdout), (status, ""))
            self.assertRegex(result.stderr, rf'p.pddl:{line}:.*did you mean "(tonic|player)"')

    def test_bad_settings_are_refused(self):
        domain, problem = story("last-bridge")
        nobody = self.write("nobody.pddl", problem.read_text().replace("(player tam)", ""))
        large = self.write("large.pddl", problem.read_text() + " " * (1 << 20))
        for command in ("play", "tree"):
            self.refuse(2, 'did you mean "revise"', command, domain, problem, "--policy", "revize")
            self.refuse(2, 'did you mean "wren"', command, domain, problem, "--player", "wrem")
            self.refuse(2, "the story has no player", command, domain, nobody)
            self.refuse(2, "large.pddl", command, domain, large)
        hopeless = self.write("hopeless.pddl", problem.read_text().replace("(has tam tonic)", ""))
        self.refuse(1, "no plan", "tree", domain, hopeless)
