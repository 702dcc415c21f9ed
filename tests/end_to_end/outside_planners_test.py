"""The adapters for other planners, which small scripts stand in for.

With DIORAMA_FAST_DOWNWARD, the path of its fast-downward.py, the real one is tried too.
"""

import fcntl
import os
import shutil
import subprocess
import sys
import unittest

from planning_test import DOMAIN, PLAN, PROBLEM, PlanningTest, reference_tasks
from product import UNSANITIZED, diorama, reference

# It holds as many MB as it is told to, and makes 20 times as many, up to 400.
JAVA_PLANNER = """class Planner { public static void main(String[] words) throws Exception {
  byte[][] kept = new byte[Integer.parseInt(words[0]) * 10][];
  for (int i = 0; i < Math.min(4000, 20 * kept.length); i++)
    kept[i % kept.length] = new byte[100_000];
  if (kept.length == 4000) Thread.sleep(3_600_000);
  System.out.println("(walk ann hall stairs)\\n(walk ann stairs attic)"); } }"""


class OutsidePlanners(PlanningTest):
    def listed(self, kind, command):
        table = self.write("planners.tsv", f"name\tkind\tcommand\nother\t{kind}\t{command}\n")
        return "--planners-file", table, "--planner", "other"

    def script(self, code, kind="command", arguments="{domain} {problem} {plan}"):
        self.write("planner.py", "import os, sys, time\n" + code)
        return self.listed(kind, f"{sys.executable} planner.py {arguments}")

    def test_a_plan_is_taken_from_a_file_or_from_among_the_chatter(self):
        for flags in (lambda: self.script(f"open(sys.argv[3], 'w').write({PLAN!r})"),
                      lambda: self.script(f"print('Solving (fast)\\n' + {PLAN.upper()!r})",
                                          arguments="{domain} {problem}")):
            self.assertEqual(self.succeed("plan", *self.task(), *flags()).stdout, PLAN)

    def test_a_planner_gets_strict_pddl_and_its_plan_gets_the_authors_names_back(self):
        flags = self.listed("command", f"{UNSANITIZED} plan --strict {{domain}} {{problem}}")
        files = self.task(DOMAIN.replace(" (door ?from ?to - room)", ""),
                          PROBLEM.replace("stairs", "2nd.floor"))
        self.assertEqual(self.succeed("plan", *files, *flags).stdout,
                         PLAN.replace("stairs", "2nd.floor"))

    def test_every_story_survives_being_rewritten(self):
        flags = self.listed("command", f"{UNSANITIZED} plan --strict {{domain}} {{problem}}")
        self.check_stories(flags)

    def test_fast_downward_solves_the_stories_that_it_refuses_as_written(self):
        if not (program := os.environ.get("DIORAMA_FAST_DOWNWARD")):
            raise unittest.SkipTest("DIORAMA_FAST_DOWNWARD is not set")
        flags = self.listed("fast-downward", program)
        self.check_stories(flags)
        self.assertEqual(self.succeed("plan", *self.task(), *flags, "--optimal").stdout, PLAN)
        stuck = self.task(problem=PROBLEM.replace("(door stairs attic)", ""))
        self.refuse(1, "no plan exists", "plan", *stuck, *flags)

    def check_stories(self, flags):
        for domain, problem, row in reference_tasks():
            is_story = row["expect"] == "plan" or row["problem"].startswith("gme/ark/")
            if is_story and not row["problem"].startswith("ipc/"):
                with self.subTest(row["problem"]):
                    plan = self.write("plan", self.succeed("plan", domain, problem, *flags).stdout)
                    # A classical planner is not told of motives.
                    self.assertRegex(diorama("validate", domain, problem, plan).stdout,
                                     "^valid|motive")

    def test_glaives_plan_loses_the_steps_that_never_happen(self):
        stories, outputs = reference("data/pddl/gme"), reference("data/pddl/glaive")
        flags = self.script(f"""
given = dict(zip(sys.argv[1::2], sys.argv[2::2]))
assert ':intentionality' in open(given['-d']).read() and '(intends ' in open(given['-p']).read()
print(open({str(outputs / 'ark.stdout')!r}).read())
open(given['-o'], 'w').write(open({str(outputs / 'ark.plan')!r}).read())""", "glaive", "")
        plan = self.valid_plan(stories / "ark/domain.pddl", stories / "ark/prob01.pddl", *flags)
        self.assertEqual(len(plan), 7)
        self.assertNotIn("(give indiana ark army usa)", plan)

        flags = self.script(f"print(open({str(outputs / 'batman.stdout')!r}).read())", "glaive", "")
        self.refuse(3, "found no plan; one may still exist", "plan", *self.task(), *flags)

    def test_a_wrong_plan_or_a_failure_is_never_passed_on(self):
        for code, kind, status, words in (
                ("open(sys.argv[3], 'w').write('(walk ann hall attic)')", "command", 3,
                 "not valid: step 1"),
                ("sys.exit('no licence')", "command", 3, 'failed with status 1: "no licence"'),
                ("os.abort()", "command", 3, "was ended by signal 6"),
                ("held = b'x' * (400 << 20)\ntime.sleep(3600)", "command", 3, "ran out of memory"),
                ("os.fork() or os.setpgid(0, 0)\nheld = b'x' * (150 << 20)\ntime.sleep(3600)",
                 "command", 3, "ran out of memory"),
                ("sys.exit(11)", "fast-downward", 1, "no plan exists"),
                ("sys.exit(22)", "fast-downward", 3, "ran out of memory")):
            with self.subTest(code):
                self.refuse(status, words, "plan", *self.task(), *self.script(code, kind),
                            "--memory-limit", 256)
        self.refuse(3, 'cannot run "./absent"', "plan", *self.task(),
                    *self.listed("command", "./absent {domain} {problem}"))

    @unittest.skipUnless(shutil.which("javac"), "javac is not installed")
    def test_a_jvm_starts_under_a_tight_memory_limit_and_is_held_to_it(self):
        subprocess.run(["javac", self.write("Planner.java", JAVA_PLANNER)], check=True)

        def java(options, kept):
            command = f"java {options} -cp {self.scratch} Planner {kept} {{domain}} {{problem}}"
            return "plan", *self.task(), *self.listed("command", command), "--memory-limit", 128

        self.assertEqual(self.succeed(*java("", 20)).stdout, PLAN)
        self.assertEqual(self.succeed(*java("-Xms2g", 1)).stdout, PLAN)
        for options in ("", "-Xmx2g"):
            self.refuse(3, "ran out of memory", *java(options, 400))

    def test_a_planner_out_of_time_leaves_no_process_and_no_file(self):
        lock = self.write("lock", "")
        flags = self.script(f"import fcntl\nheld = open({str(lock)!r})\n"
                            "fcntl.flock(held, fcntl.LOCK_EX)\nos.fork()\ntime.sleep(3600)")
        self.refuse(3, "ran out of time", "plan", *self.task(), *flags, "--time-limit", 1,
                    TMPDIR=self.scratch)
        with lock.open() as free:
            fcntl.flock(free, fcntl.LOCK_EX)

    def test_a_planner_sees_no_shell_and_none_of_the_servers_settings(self):
        flags = self.script(
            "assert sys.argv[4:] == ['$HOME', ';', 'a b'] and 'DIORAMA_HOME' not in os.environ\n"
            f"open(sys.argv[3], 'w').write({PLAN!r})",
            arguments="{domain} {problem} {plan} $HOME ; 'a b'")
        self.assertEqual(self.succeed("plan", *self.task(), *flags).stdout, PLAN)

    def test_a_bad_list_of_planners_is_refused_by_line(self):
        files = self.task()
        self.refuse(2, 'there is no planner "lama"', "plan", *files, "--planner", "lama")
        self.refuse(2, 'planners.tsv:2: there is no kind "glave"', "plan", *files,
                    *self.listed("glave", "java"))
        self.refuse(2, "planners.tsv:2: the command needs both", "plan", *files,
                    *self.listed("command", "ff {domain}"))
        self.refuse(2, "cannot promise a cheapest plan", "plan", *files, "--optimal",
                    *self.listed("command", "ff {domain} {problem}"))
