"""`diorama plan` and `diorama validate` on tasks whose characters have motives."""

from product import ProductTest, diorama, reference

DOMAIN = """(define (domain attic) (:requirements :adl :intentionality :delegation)
  (:types woman man - person thing box)
  (:predicates (loose ?t - thing) (has ?p - person ?t - thing) (in ?t - thing ?b - box)
    (opens ?t - thing ?b - box) (open ?b - box) (serves ?p ?q - person) (hurt ?p - person)
    (player ?p - person))
  (:action take :parameters (?p - person ?t - thing) :agents (?p)
    :precondition (loose ?t) :effect (and (not (loose ?t)) (has ?p ?t)))
  (:action open :parameters (?p - person ?b - box) :agents (?p)
    :precondition (exists (?t - thing) (and (has ?p ?t) (opens ?t ?b))) :effect (open ?b))
  (:action lift :parameters (?p - person ?t - thing ?b - box) :agents (?p)
    :precondition (and (open ?b) (in ?t ?b)) :effect (and (not (in ?t ?b)) (has ?p ?t)))
  (:action give :parameters (?p ?q - person ?t - thing) :agents (?p) :consent (?q)
    :precondition (has ?p ?t) :effect (and (not (has ?p ?t)) (has ?q ?t)))
  (:action order :parameters (?p ?q - person ?what - expression) :agents (?p)
    :precondition (serves ?q ?p) :effect (and (intends ?q ?what) (delegated ?p ?what ?q)))
  (:action jump :parameters (?p - person) :agents (?p) :effect (hurt ?p)))
"""
WISH = "(intends martha (has martha letter))"
GLAIVE_STEPS = {"space": 2, "ark": 7, "fantasy": 6, "aladdin": 11, "western": 6, "heist": 31,
                "blp-die": 7, "blp-win": 10}


def glaives(name):
    """Its domain, its problem and Glaive's solution."""
    folder = reference("data/pddl/intentional")
    story, _, variant = name.partition("-")
    return (folder / f"{story}-domain.pddl",
            folder / f"{story}-problem{variant and '-' + variant}.pddl",
            folder / f"{name}-solution.pddl")


class Motives(ProductTest):
    def task(self, init, goal, where="(in letter chest)"):
        problem = f"""(define (problem p) (:domain attic)
          (:objects martha - woman tom - man key letter - thing chest safe - box)
          (:init (loose key) (opens key chest) {where} {init}) (:goal {goal}))"""
        return self.write("domain.pddl", DOMAIN), self.write("problem.pddl", problem)

    def plan(self, *task):
        plan = self.succeed("plan", *task).stdout
        self.succeed("validate", *task, self.write("plan", plan))
        return plan.splitlines()

    def assert_invalid(self, words, *files):
        result = diorama("validate", *files)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn(words, result.stdout)

    def test_a_step_says_why_though_its_end_never_comes(self):
        self.assertEqual(self.plan(*self.task(WISH, "(has martha key)")), [
            "(take martha key)",
            "; Martha takes the key, to open the chest, because she wants the letter"])

    def test_nobody_acts_for_the_author_alone_but_the_player(self):
        self.refuse(1, "no plan exists", "plan", *self.task(WISH, "(hurt tom)"))
        self.assertEqual(self.plan(*self.task(WISH + "(player tom)", "(hurt tom)"))[0],
                         "(jump tom)")

    def test_a_task_in_which_nobody_intends_anything_is_planned_without_motives(self):
        domain, problem = self.task("", "(hurt tom)")
        self.assertEqual(self.plan(domain, problem), ["(jump tom)"])

    def test_validate_names_the_step_and_the_character_that_lack_a_motive(self):
        task = self.task("(intends martha (has tom key))", "(has tom key)")
        plan = self.write("plan", "(take martha key) (give martha tom key)")
        self.assert_invalid("step 1, (take martha key): martha has no motive", *task, plan)
        task = self.task("(intends martha (has tom key)) (intends tom (open chest))",
                         "(has tom key)")
        self.succeed("validate", *task, plan)

    def test_an_order_gives_a_motive(self):
        plan = self.plan(*self.task(WISH + "(serves tom martha)", "(has tom key)"))
        self.assertRegex(plan[0], r"^\(order martha tom \(.*\)\)$")
        self.assertIn("(take tom key)", plan)

    def test_a_plan_assumes_the_alternative_that_allows_it(self):
        task = self.task(WISH, "(has martha letter)", "(oneof (in letter safe) (in letter chest))")
        self.assertEqual(self.plan(*task)[0], "; assuming (in letter chest)")
        self.refuse(2, "stated twice", "plan", *self.task("(oneof (loose key) (open safe))", "()"))

    def test_glaives_problems_get_plans_no_more_than_a_fifth_longer_than_its_own(self):
        for name, steps in GLAIVE_STEPS.items():
            with self.subTest(name):
                domain, problem, solution = glaives(name)
                self.assertLessEqual(len(self.plan(domain, problem)) / 2, 1.2 * steps)
                self.succeed("validate", domain, problem, solution)

    def test_glaives_solutions_fail_without_a_motive_that_they_need(self):
        for name, motive, who in (("ark", "(intends nazis (open ark))", "nazis"),
                                  ("ark", "(intends army (has army ark))", "indiana"),
                                  ("fantasy", "(intends rory (happy rory))", "rory"),
                                  ("aladdin", "(intends ?genie ?objective)", "king"),
                                  ("western", "(loves hank timmy)", "hank"),
                                  ("western", "(intends ?victim (not (sick ?victim snakebite)))",
                                   "hank"),
                                  ("heist", "(intends sally (has sally blue-dress))", "sally")):
            with self.subTest(motive):
                *task, solution = glaives(name)
                without = [self.write(file.name, file.read_text().replace(motive, ""))
                           for file in task]
                self.assert_invalid(f"{who} has no motive", *without, solution)
