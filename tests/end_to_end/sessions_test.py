"""Sessions and planning jobs over HTTP, against a live `diorama serve`."""

import json
import re
import subprocess
import urllib.error
import urllib.request

from planning_test import DOMAIN, PLAN, PROBLEM, pigeons
from product import DIORAMA, PATIENCE, UNSANITIZED, ProductTest, environment
from story_test import BURN, CUT, LIFT, THROW, TO_THE_STUDY, story

INVALID_ARGUMENT, NOT_FOUND, FAILED_PRECONDITION, ABORTED = 3, 5, 9, 10
CROSS = "(cross tam rope-bridge woods cabin)"
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def texts(name):
    return dict(zip(("domain", "problem"), (file.read_text() for file in story(name))))


class Sessions(ProductTest):
    def setUp(self):
        super().setUp()
        self.start_server()

    def start_server(self, *flags):
        self.server = self.enterContext(subprocess.Popen(
            [DIORAMA, "serve", "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0", *flags], text=True,
            env=environment(DIORAMA_HOME=self.scratch / "server"), stderr=subprocess.PIPE))
        self.addCleanup(self.server.kill)
        for line in self.server.stderr:
            if found := re.search(r"HTTP on ([\d.:]+)", line):
                self.url = f"http://{found[1]}/v1/"
                return
        self.fail("the server did not start")

    def restart_server(self, *flags):
        self.server.kill()
        self.server.wait()
        self.start_server(*flags)

    def open(self, verb, path, **body):
        return OPENER.open(urllib.request.Request(
            self.url + path, json.dumps(body).encode() if body else None,
            {"Content-Type": "application/json"}, method=verb), timeout=PATIENCE)

    def call(self, verb, path, **body):
        with self.open(verb, path, **body) as reply:
            return json.load(reply)

    def refused(self, code, words, verb, path, **body):
        with self.assertRaises(urllib.error.HTTPError) as caught:
            self.call(verb, path, **body)
        answer = json.load(caught.exception)
        self.assertEqual(answer["code"], code, answer)
        self.assertIn(words, answer["message"])

    def create(self, name, *actions, **settings):
        """The new session's path, and the reply to the last of `actions`."""
        reply = self.call("POST", "sessions", story=texts(name), settings=settings)
        path = "sessions/" + reply["session"]["id"]
        for action in actions:
            reply = self.call("POST", path + "/act", action=action)
        return path, reply

    def test_a_session_classes_each_action_and_commands_its_characters(self):
        path, start = self.create("last-bridge")
        self.assertEqual(start["session"]["observation"]["inventory"], ["knife", "tonic"])
        self.assertEqual(
            {action["text"]: action["action_class"] for action in start["session"]["actions"]},
            {CROSS: "CONSTITUENT", "(throw-away tam knife)": "CONSISTENT",
             CUT: "EXCEPTIONAL", "(throw-away tam tonic)": "EXCEPTIONAL"})
        turn = self.call("POST", path + "/act", action=CUT)["turn"]
        self.assertEqual(turn["broken_link"],
                         {"condition": "(not (cut rope-bridge))", "step": CROSS})
        self.assertEqual([(attempt["policy"], attempt["result"]) for attempt in turn["attempts"]], [
            ("accommodate", "IMPOSSIBLE"), ("revise", "IMPOSSIBLE"), ("intervene", "SUCCEEDED")])
        self.assertEqual(self.call("POST", path + "/act", action=CROSS)["turn"]["commands"], [])
        end = self.call("POST", path + "/act", action="(GIVE Tam tonic wren cabin)")
        [command] = end["turn"]["commands"]
        self.assertEqual(command["step"]["text"], "(drink wren tonic)")
        self.assertEqual(command["removed"], ["(has wren tonic)", "(ill wren)"])
        self.assertEqual(self.call("GET", path), end["session"])
        self.assertEqual(end["session"]["status"], "GOAL_REACHED")

    def test_undo_takes_back_a_revision_and_a_saved_session_keeps_it(self):
        for name, actions in (("hidden-will", (*TO_THE_STUDY, BURN)), ("stone-idol", LIFT)):
            path, before = self.create(name, *actions[:-1])
            after = self.call("POST", path + "/act", action=actions[-1])
            self.assertTrue(any(after["turn"]["revision"].values()))
            loaded = self.call("POST", "sessions/load", saved=self.call("GET", path + "/save"))
            undone = self.call("POST", f"sessions/{loaded['session']['id']}/undo")
            for got, expected in ((loaded, after), (undone, before)):
                ignored = {"id": "", "version": 0}
                self.assertEqual(got["session"] | ignored, expected["session"] | ignored)

    def test_a_toggle_starts_again_from_the_edited_state(self):
        path, stuck = self.create("last-bridge", CUT, policies=["accommodate"])
        self.assertEqual(stuck["session"]["status"], "DEAD_END")
        facts = ["(cut rope-bridge)", "(medicine knife)"]
        mended = self.call("POST", path + "/toggle", facts=facts)["session"]
        self.assertEqual(set(mended["state"]) ^ set(stuck["session"]["state"]), set(facts))
        self.assertEqual((mended["status"], mended["history"]), ("PLAYING", []))
        self.call("POST", path + "/act", action="(throw-away tam tonic)")
        self.assertEqual(self.call("GET", path)["plan"][-1]["text"], "(drink wren knife)")
        self.assertNotIn(facts[1], self.call("POST", path + "/restart")["session"]["state"])

    def test_events_stream_until_the_session_is_deleted(self):
        path, _ = self.create("spare-flint", THROW)
        with self.open("GET", path + "/events?after_version=1") as stream:
            events = (json.loads(line[6:]) for line in stream if line.startswith(b"data: "))
            self.assertEqual(next(events)["action"]["text"], THROW)
            undo = self.call("POST", path + "/undo")["turn"]
            self.assertEqual(next(events), undo)
            self.assertEqual(self.call("GET", path + "/turns?after_version=2")["turns"], [undo])
            self.call("DELETE", path)
            self.assertEqual(list(events), [])
        self.refused(NOT_FOUND, "there is no session", "GET", path + "/events")

    def test_a_killed_server_loses_no_turn_and_repeats_none(self):
        path, _ = self.create("hidden-will", *TO_THE_STUDY)
        burn = {"action": BURN, "idempotency_key": "burn"}
        first = self.call("POST", path + "/act", **burn)
        self.restart_server()
        self.assertEqual(self.call("POST", path + "/act", **burn), first)
        self.refused(ABORTED, "at version 4, not 3", "POST", path + "/act", action="wait",
                     if_version=3)

    def test_bad_requests_are_refused_and_change_nothing(self):
        path, start = self.create("last-bridge")
        saved, bridge = self.call("GET", path + "/save"), texts("last-bridge")
        self.refused(FAILED_PRECONDITION, "(at wren woods) does not hold", "POST", path + "/act",
                     action="(give tam tonic wren woods)")
        self.refused(FAILED_PRECONDITION, "nothing to undo", "POST", path + "/undo")
        for where, body, words in (
                (path + "/toggle", {"facts": ["(ill wrem)"]}, "wren"),
                (path + "/toggle", {"facts": ["(ill tam)"] * 1001}, "1 to 1000 facts"),
                (path + "/act", {"action": "wait", "idempotency_key": "k" * 257}, "256 bytes"),
                ("sessions", {"story": bridge | {"problem": "(define"}}, "problem:1:1:"),
                ("sessions", {"story": bridge | {"domain": " " * (2 << 20)}}, "1 MiB"),
                ("sessions", {"story": bridge, "settings": {"budgets": {"revise": -1}}}, "budgets"),
                ("sessions/load", {"saved": saved | {"format": 2}}, "upgrade Diorama"),
                ("sessions/load", {"saved": saved | {"steps": []}}, "not there"),
                ("sessions/load", {"saved": saved | {"steps": saved["steps"][::-1]}},
                 "cannot be taken")):
            with self.subTest(words):
                self.refused(INVALID_ARGUMENT, words, "POST", where, **body)
        self.assertEqual(self.call("GET", path), start["session"])

    def test_a_planning_job_can_only_name_one_of_the_operators_planners(self):
        table = f"name,kind,command\ntwin,command,{UNSANITIZED} plan {{domain}} {{problem}}"
        self.restart_server("--planners-file", self.write("planners.csv", table))
        task = {"domain": DOMAIN, "problem": PROBLEM}
        for planner in ("", "twin"):
            self.assertEqual(
                self.call("POST", "plans", story=task, planner=planner),
                {"result": "FOUND", "steps": PLAN.splitlines(), "cost": 2, "warnings": []})
        self.refused(INVALID_ARGUMENT, "there is no planner", "POST", "plans", story=task,
                     planner=str(DIORAMA))
        self.refused(INVALID_ARGUMENT, "time_limit", "POST", "plans", story=task, time_limit=301)
        for holes, seconds, result in ((3, 60, "NO_PLAN_EXISTS"), (14, 0.1, "OUT_OF_TIME")):
            reply = self.call("POST", "plans", story=dict(zip(task, pigeons(holes))),
                              time_limit=seconds)
            self.assertEqual(reply["result"], result)
