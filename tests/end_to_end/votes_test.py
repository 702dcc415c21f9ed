"""The votes commands, and the way from a vote to the next scene."""

import csv
import io
import json
import random
import re
import subprocess
import time
import urllib.error
import urllib.request
from statistics import mean

from product import DIORAMA, PATIENCE, ProductTest, environment, read_scene, reference

CLEAN = "task,worker,label\na,ann,cat\na,bob,cat\na,cy,dog\nb,ann,dog\nb,bob,dog\nb,cy,dog\n"
HEADER = "place,subject,object,worker,label\n"


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def agreeing(place, subject, label, thing):
    return "".join(f"{place},{subject},{thing},{worker},{label}\n" for worker in "abcde")


class Aggregate(ProductTest):
    def accuracy(self, votes, truth, method):
        found = rows(self.succeed("votes", "aggregate", votes, "--method", method).stdout)
        labels = {row["task"]: row["label"] for row in found}
        return mean(100 * (labels.get(task) == label) for task, label in truth.items())

    def test_the_default_beats_majority_vote_on_every_public_set(self):
        scores = []
        for votes in sorted(reference("data/votes").glob("*-votes.csv")):
            answers = votes.with_name(votes.name.replace("-votes", "-truth")).read_text()
            truth = {row["task"]: row["truth"] for row in rows(answers)}
            scores.append(self.accuracy(votes, truth, "default"))
            self.assertGreaterEqual(scores[-1], self.accuracy(votes, truth, "majority"), votes)
        self.assertGreaterEqual(mean(scores), 84)

    def test_the_default_finds_the_few_workers_who_know(self):
        draw = random.Random(1)
        truth = {f"t{task}": draw.choice("wxyz") for task in range(400)}

        def answer(worker, label):
            return label if worker < 8 and draw.random() < 0.9 else draw.choice("wxyz")

        votes = self.write("votes.csv", "task,worker,label\n" + "".join(
            f"{task},{worker},{answer(worker, label)}\n"
            for task, label in truth.items() for worker in draw.sample(range(20), 7)))
        self.assertGreater(self.accuracy(votes, truth, "default"),
                           self.accuracy(votes, truth, "majority") + 8)

    def test_each_method_gives_its_own_confidence(self):
        votes = self.write("votes.csv", CLEAN + "a,cy,cat\na,cy,dog\n")
        for flags, confidences in ((["--method=majority"], ("0.6667", "1.0000")),
                                   (["--method=Paper", "--wrong-agreement=0.1"], ("0.9000",) * 2)):
            self.assertEqual(self.succeed("votes", "aggregate", votes, *flags).stdout,
                             "task,label,confidence\na,cat,%s\nb,dog,%s\n" % confidences)

    def test_a_spreadsheets_or_platforms_file_reads_like_a_clean_one(self):
        clean = self.succeed("votes", "aggregate", self.write("clean.csv", CLEAN)).stdout
        saved = "\ufeffBatch 7\r\n\r\n" + (CLEAN.replace("task,worker,label", "Task,WORKER,Label")
                                           .replace("a,bob,cat", "\na, bob ,CAT")
                                           .replace(",", ";").replace("\n", "\r\n"))
        self.assertEqual(self.succeed("votes", "aggregate", self.write("saved.csv", saved)).stdout,
                         clean)
        paid = self.write("paid.csv", CLEAN.replace("task,worker,label", "HITId,WorkerId,Answer.x"))
        self.assertEqual(
            self.succeed("votes", "aggregate", paid, "--columns", "HITId,WorkerId,Answer.x").stdout,
            clean)

    def test_skipped_questions_and_rejected_work_are_no_votes(self):
        turk = ("HITId,WorkerId,AssignmentStatus,Answer.label,Approve,Reject\n"
                "#1,a,Approved,under\n#1,b,Rejected,above\n#1,c,Submitted,above,,Careless\n"
                "#1,d,Approved,{}\n#1,e,Approved,\n")
        toloka = ("INPUT:image\tOUTPUT:result\tGOLDEN:result\tASSIGNMENT:worker_id\t"
                  "ASSIGNMENT:status\n#1\tunder\t\ta\tAPPROVED\n\n#1\tabove\t\tb\tREJECTED\n"
                  "#1\tabove\t\tc\tREJECTED\n#1\t\t\td\tSKIPPED\n#1\t\t\te\tAPPROVED\n")
        for text, columns in ((turk, "HITId,WorkerId,Answer.label"),
                              (toloka, "INPUT:image,ASSIGNMENT:worker_id,OUTPUT:result")):
            result = self.succeed("votes", "aggregate", self.write("votes.csv", text),
                                  "--columns", columns, "--method=majority")
            self.assertEqual(result.stdout, 'task,label,confidence\n"#1",under,1.0000\n')
            self.assertRegex(result.stderr, "(?s)2 skipped questions.*2 rows of rejected work")

    def test_a_label_may_be_called_status_and_be_rejected(self):
        votes = self.write("votes.csv", "loan,worker,status\na,ann,rejected\n")
        self.assertIn("a,rejected", self.succeed("votes", "aggregate", votes,
                                                 "--columns", "loan,worker,status").stdout)

    def test_an_accent_is_the_same_however_it_is_encoded(self):
        votes = self.write("votes.csv", "task,worker,label\na,Zoë,cat\na,Zoe\u0308,dog\n")
        self.assertEqual(self.succeed("votes", "aggregate", votes, "--method=majority").stdout,
                         "task,label,confidence\na,dog,1.0000\n")

    def test_bad_votes_are_refused_with_their_line(self):
        for text, words in ((CLEAN + "c,,cat\n", "votes.csv:8: worker is empty"),
                            (CLEAN + "c,ann,cat,dog\n", "votes.csv:8: has 4 cells"),
                            ("task,worker,label\n", "has no votes"),
                            ("item,label\n1,2\n", "start it with a line like task,worker,label")):
            self.refuse(2, words, "votes", "aggregate", self.write("votes.csv", text))
        self.refuse(2, "absent.csv", "votes", "aggregate", "absent.csv")
        self.refuse(2, 'did you mean "majority"', "votes", "aggregate", "votes.csv",
                    "--method", "majorty")


class Loop(ProductTest):
    def here(self, *arguments):
        return self.succeed(*arguments, DIORAMA_HOME=self.scratch / "home")

    def vote(self, text):
        return self.here("votes", "import", self.write("votes.csv", HEADER + text)).stderr

    def bedroom(self, *flags, prompt="bedroom with a dresser, a nightstand and an alarm clock"):
        self.here("scene", prompt, "--formats", "json", "--out", self.out, *flags)
        return read_scene(self.out)

    def test_votes_move_an_object_in_the_next_scene_and_not_in_an_older_version(self):
        def under_the_clock(scene):
            kinds = {placed["id"]: placed["category"] for placed in scene["placements"]}
            return [kinds.get(placed["support"]) for placed in scene["placements"]
                    if placed["category"] == "alarm clock"]

        before = self.bedroom()
        self.assertEqual((under_the_clock(before), before["crowd"]["backed"]), (["nightstand"], 0))
        self.vote(agreeing("Bedroom", "dresser", "Under", "alarm clocks"))
        after = self.bedroom()
        self.assertEqual((under_the_clock(after), after["crowd"]["backed"]), (["dresser"], 1))
        self.vote(agreeing("bedroom", "alarm clock", "no relation", "dresser"))
        for scene in (before, after):
            self.assertEqual(self.bedroom("--knowledge-version", scene["versions"]["knowledge"]),
                             scene)

    def test_no_vote_lifts_the_bed(self):
        things = {placed["category"] for placed in self.bedroom(prompt="bedroom")["placements"]}
        [bed] = [thing for thing in things if thing.split()[-1] == "bed"]
        for label in ("on_top", "above", "next_to", "in_front_of"):
            self.vote("".join(agreeing("bedroom", bed, label, thing)
                              for thing in sorted(things - {bed}) + ["wall", "ceiling"]))
            beds = [(placed["support"], placed["position"]["y"])
                    for placed in self.bedroom(prompt="bedroom")["placements"]
                    if placed["category"] == bed]
            self.assertEqual(beds, [("floor", 0)], label)

    def test_players_exported_votes_stay_anonymous_until_the_crowd_is_trusted(self):
        votes = agreeing("bedroom", "alarm clock", "on_top", "dresser")
        exported = HEADER.replace("\n", ",round\n") + votes.replace("\n", f",{'f' * 32}/3\n")
        self.assertIn("accepted relations: 0, held for review: 1",
                      self.here("votes", "import", self.write("all.csv", exported)).stderr)
        for answer, backed in (("no", 0), ("yes", 1), ("no", 0)):
            self.here("votes", "trust", answer)
            self.assertEqual(self.bedroom()["crowd"]["backed"], backed)
        self.refuse(2, "say yes or no", "votes", "trust", "maybe")

    def test_an_import_is_whole_or_nothing_and_a_vote_sent_twice_counts_once(self):
        votes = agreeing("kitchen", "kettle", "on_top", "counter")
        self.refuse(2, 'bad.csv:7: label "inside" is not one of', "votes", "import",
                    self.write("bad.csv", HEADER + votes + "kitchen,milk,fridge,a,inside\n"),
                    DIORAMA_HOME=self.scratch / "home")
        self.assertEqual(self.here("votes", "export").stdout, HEADER)
        self.assertIn("new votes: 5, repeated: 5; accepted relations: 1", self.vote(votes * 2))
        self.assertIn("new votes: 0", self.vote(agreeing("kitchen", "counter", "under", "kettle")))
        self.assertEqual(self.here("votes", "export").stdout, HEADER + votes)
        self.assertIn('no place "kitchn"; did you mean "kitchen"?',
                      self.vote("kitchn,kettle,counter,a,on_top\n"))

    def test_names_stay_text_through_export_and_import(self):
        workers = ["=1+1", "'@x", '#a,"b"', "-7", "Zoë"]
        self.vote("".join('den,a,b,"%s",next_to\n' % worker.replace('"', '""')
                          for worker in workers))
        exported = self.here("votes", "export", "--details").stdout
        self.assertEqual([row["worker"] for row in rows(exported)], ["'=1+1", *workers[1:]])
        again = self.here("votes", "import", self.write("again.csv", exported))
        self.assertIn("new votes: 0, repeated: 5", again.stderr)

    def test_a_job_waits_for_the_crowd_and_holds_up_no_other(self):
        server = self.enterContext(subprocess.Popen(
            [DIORAMA, "serve", "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0",
             "--failure-timeout", "1"], text=True,
            env=environment(DIORAMA_HOME=self.scratch / "home"), stderr=subprocess.PIPE))
        self.addCleanup(server.kill)
        address = next(found[1] for line in server.stderr
                       if (found := re.search(r"HTTP on ([\d.:]+)", line)))

        def call(path, body=None):
            data = body and json.dumps(body).encode()
            with urllib.request.urlopen(f"http://{address}/v1/{path}", data, PATIENCE) as reply:
                return json.load(reply)

        def submit(**wait):
            return call("jobs", {"request": {"scene": {"prompt": "prison cell"},
                                             "crowd_wait": wait}})["id"]

        def result(job):
            while (now := call(f"jobs/{job}"))["state"] in ("QUEUED", "RUNNING"):
                time.sleep(0.1)
            scene = call("scenes/" + now["files"]["scene"])
            self.assertEqual(scene["versions"], now["request"]["versions"])
            return scene

        patient = [submit(seconds=3600, share=0.01) for _ in range(30)]
        self.assertEqual(result(submit())["crowd"]["backed"], 0)
        self.assertEqual(result(submit(seconds=1))["crowd"]["backed"], 0)
        self.assertEqual(call(f"jobs/{patient[0]}")["state"], "QUEUED")
        self.assertEqual(rows(self.here("votes", "questions").stdout)[0]["place"], "prison cell")
        self.vote(agreeing("jail", "toilet", "next_to", "wall"))
        self.assertEqual({result(job)["crowd"]["backed"] for job in patient}, {1})
        self.assertEqual(call("scenes", {"prompt": "prison cell"}), result(patient[0]))
        with self.assertRaisesRegex(urllib.error.HTTPError, "400"):
            submit(seconds=86401)
