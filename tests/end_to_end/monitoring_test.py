"""What an operator sees of a cluster: logs, metrics, alerts, status and readiness."""

import json
import re
import subprocess
from pathlib import Path

from live_cluster import WORKERS, ClusterTest, eventually
from product import BUILD, PATIENCE, ROOT, ProductTest, environment
from sessions_test import texts

MONITORING = ROOT / "deploy/monitoring"
TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"
SCENE = {"scene": {"prompt": "prison cell"}, "glb": True}


def promtool(*arguments, text=None):
    result = subprocess.run(["promtool", *arguments], input=text, capture_output=True, text=True,
                            check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def dashboard_queries():
    panels = json.loads((MONITORING / "dashboard.json").read_text())["panels"]
    return [target["expr"].replace("$__rate_interval", "5m")
            for panel in panels for target in panel.get("targets", [])]


class Settings(ProductTest):
    def test_each_alert_fires_on_its_fault_and_on_no_healthy_cluster(self):
        promtool("test", "rules", Path(__file__).with_name("alerts_test.yml"))

    def test_each_query_of_the_dashboard_is_promql(self):
        rules = [{"record": f"query_{i}", "expr": query}
                 for i, query in enumerate(dashboard_queries())]
        self.assertGreater(len(rules), 10)
        promtool("check", "rules",
                 self.write("rules.yml", {"groups": [{"name": "dashboard", "rules": rules}]}))

    def test_each_number_that_a_server_takes_is_a_variable_too(self):
        for name in ("gateway", *WORKERS):
            program = BUILD / f"bin/diorama-{name}"
            flags = re.findall(r"--([a-z-]+) (?:N|SECONDS)\b",
                               subprocess.check_output([program, "--help"], text=True))
            self.assertIn("drain", flags)
            for flag in flags:
                variable = "DIORAMA_" + flag.upper().replace("-", "_")
                result = subprocess.run([program], env=environment(**{variable: "many"}), text=True,
                                        capture_output=True, timeout=PATIENCE, check=False)
                self.assertEqual(result.returncode, 2, variable)
                self.assertIn(variable, result.stderr)

    def test_a_commands_flag_is_a_variable_too_and_outranks_it(self):
        self.succeed("scene", "prison cell", "--seed", 3, DIORAMA_SEED=2, DIORAMA_OUT=self.out,
                     DIORAMA_FORMATS="json")
        self.assertEqual([file.name for file in self.out.glob("scene.*")], ["scene.json"])
        self.assertEqual(json.loads((self.out / "scene.json").read_text())["seed"], 3)


class Cluster(ClusterTest):
    def who_logged(self, request_id):
        lines = [json.loads(line) for program in self.programs.values() for line in program.log()]
        own = [line for line in lines if line.get("request_id") == request_id]
        for line in own:
            self.assertRegex(line["traceparent"], f"^00-{TRACE}-[0-9a-f]{{16}}-01$")
        return {line["program"].removeprefix("diorama-") for line in own}

    def test_a_request_id_and_its_trace_reach_the_log_of_every_service(self):
        self.start_workers()
        scene_makers = {"gateway", *WORKERS} - {"mediator"}
        later = {"request": {**SCENE, "scene": {**SCENE["scene"], "seed": 2}}}
        for name, route, body, expected in (
                ("now", "POST /v1/generate", SCENE, scene_makers),
                ("later", "POST /v1/jobs", later, scene_makers),
                ("story", "POST /v1/sessions", {"story": texts("last-bridge")},
                 {"gateway", "mediator"})):
            reply = self.succeeds(route, body, X_Request_Id=name,
                                  traceparent=f"00-{TRACE}-00f067aa0ba902b7-01")
            self.assertEqual(reply.headers["X-Request-Id"], name)
            if route.endswith("jobs"):
                self.assertEqual(self.await_job(reply.json["id"])["request_id"], name)
            eventually(lambda: self.who_logged(name) == expected)

    def test_the_metrics_are_those_that_the_dashboard_and_the_alerts_ask_for(self):
        self.start_workers()
        self.await_job(self.succeeds("POST /v1/jobs", {"request": SCENE}).json["id"])
        self.succeeds("POST /v1/generate", SCENE)
        self.succeeds("POST /v1/sessions", {"story": texts("last-bridge")})
        pages = {name: program.ask("GET /metrics").body.decode()
                 for name, program in self.programs.items()}
        for name, page in pages.items():
            promtool("check", "metrics", text=page)
            self.assertRegex(page, rf'diorama_calls_total{{code="OK".*"{name.title()}".* [1-9]')
            self.assertRegex(page, rf'(?m)^diorama_call_seconds_bucket.*"{name.title()}"')
        for name in WORKERS:
            self.assertIn(f'diorama_backlog{{service="{name.title()}"}} 0', pages["gateway"])
        self.assertRegex(pages["gateway"], r'diorama_results_total{kind="\w+",source="cached"} 1')

        queries = " ".join(dashboard_queries()) + (MONITORING / "alerts.yml").read_text()
        exported = set(re.findall(r"(?m)^\w+", pages["gateway"]))
        self.assertEqual(set(re.findall(r"\b(?:diorama|process)_\w+", queries)) - exported, set())

    def test_status_shows_workers_queues_and_a_failed_job_and_retries_it(self):
        self.start_workers()
        request = {"request": {"scene": {"prompt": "xyzzyq"}}}
        job = self.await_job(self.succeeds("POST /v1/jobs", request).json["id"])
        shown = self.status()
        for name in WORKERS:
            self.assertRegex(shown, rf"(?m)^{name} +1 +0 +0 +0$")
        self.assertRegex(shown, rf'(?m)^{job["id"]} .*"xyzzyq"')
        again = re.fullmatch(rf'{job["id"]} runs again as (\S+)\n', self.status("--retry", "all"))
        self.assertEqual(self.await_job(again[1])["request"]["scene"]["prompt"], "xyzzyq")
        self.assertEqual([failed["id"] for failed in json.loads(self.status("--json"))["failures"]],
                         [again[1]])

    def test_a_process_is_ready_only_while_it_can_do_its_work(self):
        self.assertFalse(self.gateway.is_ready())
        self.start_workers()
        eventually(self.gateway.is_ready)
        placer = self.programs["placer"]

        self.redis.stop()
        for program in (self.gateway, placer):
            self.assertIn(b"Redis", program.ask("GET /readyz").body)
            self.assertEqual(program.ask("GET /readyz", token=None).body, b"not ready\n")
            self.assertEqual(program.ask("GET /healthz", token=None).status, 200)
        self.start_redis()
        for program in (self.gateway, placer):
            eventually(program.is_ready)

        self.gateway.stop()
        eventually(lambda: b"no gateway answers" in placer.ask("GET /readyz").body)
