"""`diorama plan` and `diorama validate` with the built-in planner."""

import collections
import csv

from product import ProductTest, diorama, reference
from random_tasks import RandomTask

DOMAIN = """(define (domain house)
  (:requirements :strips :typing)
  (:types person room)
  (:predicates (at ?who - person ?where - room) (door ?from ?to - room))
  (:action walk
    :parameters (?who - person ?from ?to - room)
    :precondition (and (at ?who ?from) (door ?from ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to))))
"""
PROBLEM = """(define (problem upstairs) (:domain house)
  (:objects ann - person hall stairs attic - room)
  (:init (at ann hall) (door hall stairs) (door stairs attic))
  (:goal (at ann attic)))
"""
PLAN = "(walk ann hall stairs)\n(walk ann stairs attic)\n"


def pigeons(holes):
    """A task with no plan, which only a search of all its states can tell."""
    domain = """(define (domain pigeons) (:types bird hole)
      (:predicates (home ?b - bird) (full ?h - hole) (in ?b - bird ?h - hole))
      (:action enter :parameters (?b - bird ?h - hole)
        :precondition (and (not (home ?b)) (not (full ?h)))
        :effect (and (home ?b) (full ?h) (in ?b ?h)))
      (:action leave :parameters (?b - bird ?h - hole) :precondition (in ?b ?h)
        :effect (and (not (home ?b)) (not (full ?h)) (not (in ?b ?h)))))"""
    birds = " ".join(f"b{number}" for number in range(holes + 1))
    places = " ".join(f"h{number}" for number in range(holes))
    return domain, f"""(define (problem p) (:domain pigeons)
      (:objects {birds} - bird {places} - hole) (:goal (forall (?b - bird) (home ?b))))"""


def reference_tasks():
    folder = reference("data/pddl")
    with (folder / "expected.tsv").open() as table:
        return [(folder / row["domain"], folder / row["problem"], row)
                for row in csv.DictReader(table, delimiter="\t")]


class PlanningTest(ProductTest):
    def task(self, domain=DOMAIN, problem=PROBLEM):
        return self.write("domain.pddl", domain).name, self.write("problem.pddl", problem).name

    def valid_plan(self, domain, problem, *flags):
        plan = self.succeed("plan", domain, problem, *flags).stdout
        self.succeed("validate", domain, problem, self.write("plan", plan))
        return [line for line in plan.splitlines() if not line.startswith(";")]


class Planning(PlanningTest):
    def test_every_reference_task_gives_its_result(self):
        for domain, problem, row in reference_tasks():
            with self.subTest(row["problem"]):
                result, _, word = row["expect"].partition(" ")
                if result == "plan":
                    self.valid_plan(domain, problem)
                elif result == "unsolvable":
                    self.refuse(1, "no plan exists", "plan", domain, problem)
                elif result == "error":
                    self.refuse(2, word, "plan", domain, problem, "--strict")
                else:
                    self.assertIn(diorama("plan", domain, problem).returncode, (0, 1))

    def test_optimal_plans_have_the_shortest_lengths(self):
        for domain, problem, row in reference_tasks():
            if row["shortest"]:
                with self.subTest(row["problem"]):
                    plan = self.valid_plan(domain, problem, "--optimal")
                    self.assertEqual(len(plan), int(row["shortest"]))

    def test_validate_agrees_with_val(self):
        checked = collections.Counter()
        one_of_each_domain = {domain: problem for domain, problem, _ in reference_tasks()
                              if problem.with_suffix(".invalid.plan").exists()}
        for domain, problem in one_of_each_domain.items():
            for verdict, status in (("valid", 0), ("invalid", 1)):
                if (plan := problem.with_suffix(f".{verdict}.plan")).exists():
                    result = diorama("validate", domain, problem, plan)
                    self.assertEqual(result.returncode, status, plan)
                    self.assertTrue(result.stdout.startswith(verdict), result.stdout)
                    checked[verdict] += 1
        domains = {plan.parent for plan in reference("data/pddl/ipc").glob("*/*.invalid.plan")}
        self.assertGreaterEqual(min(checked["valid"], checked["invalid"]), len(domains))

    def test_random_tasks_agree_with_brute_force(self):
        seen = collections.Counter()
        for seed in range(40):
            task = RandomTask(seed)
            try:
                least = task.least_cost()
            except OverflowError:
                continue
            files = self.task(task.domain(), task.problem())
            with self.subTest(seed=seed):
                if least is None:
                    self.refuse(1, "no plan exists", "plan", *files)
                    seen["none"] += 1
                    continue
                plan = self.valid_plan(*files, "--strict")
                self.assertIsNotNone(task.cost_of(plan))
                self.assertEqual(task.cost_of(self.valid_plan(*files, "--optimal")), least)
                verdict = diorama("validate", *files, self.write("plan", "\n".join(plan[::-1])),
                                  cwd=self.scratch)
                self.assertEqual(verdict.returncode, int(task.cost_of(plan[::-1]) is None))
                seen["long"] += len(plan) > 1
        self.assertGreater(min(seen["none"], seen["long"]), 5)

    def test_no_plan_is_told_from_out_of_time_and_out_of_memory(self):
        self.refuse(1, "no plan exists", "plan", *self.task(*pigeons(4)))
        files = self.task(*pigeons(14))
        for mode in ((), ("--optimal",)):
            self.refuse(3, "ran out of time", "plan", *files, *mode, "--time-limit", 0.1)
            self.refuse(3, "ran out of memory", "plan", *files, *mode, "--memory-limit", 1)

    def test_a_search_that_takes_several_attempts_is_still_right(self):
        self.refuse(1, "no plan exists", "plan", *self.task(*pigeons(7)))
        crowd = [f"p{number}" for number in range(1000)]
        problem = PROBLEM.replace("ann - person", " ".join(crowd) + " - person").replace(
            "(at ann hall)", "".join(f"(at {name} hall)" for name in crowd)).replace(
            "(at ann attic)", "(forall (?who - person) (at ?who attic))")
        self.assertEqual(len(self.valid_plan(*self.task(problem=problem))), 2 * len(crowd))

    def test_a_task_too_large_to_ground_names_its_action(self):
        names = " ".join(f"o{number}" for number in range(100))
        files = self.task(
            """(define (domain d) (:predicates (p ?a ?b ?c ?d ?e))
              (:action sprawl :parameters (?a ?b ?c ?d ?e) :effect (p ?a ?b ?c ?d ?e)))""",
            f"(define (problem p) (:domain d) (:objects {names}) (:goal (p o1 o2 o3 o4 o5)))")
        self.refuse(3, "sprawl", "plan", *files, "--memory-limit", 16)

    def test_validate_names_the_step_and_the_condition_that_fail(self):
        for plan, words in (
                ("(walk ann hall attic)", "step 1, (walk ann hall attic): (door hall attic)"),
                ("(walk ann hall stairs)", "not reached after 1 step: (at ann attic)"),
                ("(wlak ann hall stairs)", '"walk"'),
                ("(walk hall hall stairs)", "person")):
            result = diorama("validate", *self.task(), self.write("plan", plan), cwd=self.scratch)
            self.assertEqual(result.returncode, 1)
            self.assertIn(words, result.stdout)
        numbered = "; found\n0: (WALK Ann Hall Stairs) [1]\n1: (walk ann stairs attic) [1]\n"
        result = self.succeed("validate", *self.task(), self.write("plan", numbered))
        self.assertEqual(result.stdout, "valid: 2 steps, cost 2\n")


class Reading(PlanningTest):
    def test_any_encoding_line_ending_and_letter_case_reads_the_same(self):
        files = self.task()
        for encoding in ("utf-8-sig", "utf-16", "cp1252"):
            for name, content in zip(files, (DOMAIN, PROBLEM)):
                content = "; café\r\n" + content.upper().replace("\n", "\r\n")
                (self.scratch / name).write_bytes(content.encode(encoding))
            self.assertEqual(self.succeed("plan", *files, "--strict").stdout, PLAN)

    def test_an_undeclared_name_is_a_warning_and_under_strict_an_error(self):
        files = self.task(problem=PROBLEM.replace("(:init", "(:init (dor hall attic)"))
        words = 'problem.pddl:3:11: the predicate "dor" is not declared; did you mean "door"?'
        result = self.succeed("plan", *files)
        self.assertEqual(result.stdout, PLAN)
        self.assertIn("warning: " + words, result.stderr)
        self.refuse(2, words, "plan", *files, "--strict")

    def test_a_mistake_is_refused_with_its_place_and_its_cure(self):
        for old, new, words in (
                (":precondition", ":precondtion", '7:5: ":precondtion" is no part of an action; '
                                                  'did you mean ":precondition"?'),
                ("(at ?who ?to)", "(at ?who ?too)", '8:49: the variable "?too" is not declared'),
                ("(at ?who ?to)", "(at ?who)", '8:40: the predicate "at" takes 2 arguments, not 1'),
                ("(:types person room)", "(:types person room", '3:3: '),
                ("(:action", "(:durative-action", "5:3: durative actions are not supported"),
                ("(door ?from ?to))\n", "(> (fuel) 1))\n", "7:40: numeric fluents are not"),
                ("(at ?who ?to)", "(decrease (fuel) 1)", "8:40: numeric fluents are not"),
                ("(at ?who ?to)", "(and " * 300 + ")" * 300, "nested over 200 deep"),
                ("walk", "w" * 501, "5:12: this name is over 500 bytes"),
                ("walk", "wa\0lk", "control character"),
                (DOMAIN, "", "the file has nothing in it"),
                (DOMAIN, PROBLEM, "give the domain first")):
            with self.subTest(new[:40]):
                self.refuse(2, words, "plan", *self.task(DOMAIN.replace(old, new)))

    def test_bad_files_and_flags_are_refused(self):
        files = self.task()
        self.refuse(2, "missing.pddl", "plan", files[0], "missing.pddl")
        self.refuse(2, "--time-limit", "plan", *files, "--time-limit", "nan")
        self.refuse(2, "--memory-limit", "plan", *files, "--memory-limit", 0)
        self.refuse(2, "plan:1:1: expected a step", "validate", *files, self.write("plan", "walk"))
        with self.write("huge.pddl", "").open("r+") as huge:
            huge.truncate((32 << 20) + 1)
        self.refuse(2, "huge.pddl", "plan", "huge.pddl", files[1])
