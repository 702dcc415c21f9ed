"""What the chart renders under each set of values in values/."""

import json
import re
from base64 import b64decode

from chart import (CHART, VALUES, WORKLOADS, by_component, flags_of, render, selects, template_of)
from live_cluster import WORKERS
from network_policy import Peer, allows
from product import ROOT, ProductTest
from tools import run, tool

SERVERS = ("gateway", *WORKERS)


def pods_of(resources):
    return {name: Peer(template_of(workload)["metadata"]["labels"])
            for name, workload in by_component(resources, *WORKLOADS).items()}


class Chart(ProductTest):
    def test_each_set_of_values_passes_the_linter_and_confines_every_pod(self):
        for name, file in VALUES.items():
            run(tool("helm"), "lint", "--strict", "--kube-version=1.29.0", "--values", file, CHART)
            resources = render(name)
            for workload in by_component(resources, *WORKLOADS).values():
                spec = template_of(workload)["spec"]
                self.assertFalse(spec["automountServiceAccountToken"])
                for container in spec["containers"] + spec.get("initContainers", []):
                    self.assertTrue(container["securityContext"]["readOnlyRootFilesystem"])
                    self.assertEqual(set(container["resources"]["requests"]), {"cpu", "memory"})
                    self.assertIn("memory", container["resources"]["limits"])

            budgets = by_component(resources, "PodDisruptionBudget")
            self.assertCountEqual(by_component(resources, "Deployment"), SERVERS)
            for server, deployment in by_component(resources, "Deployment").items():
                pod, flags = template_of(deployment), flags_of(deployment)
                self.assertTrue(selects(budgets[server]["spec"]["selector"],
                                        pod["metadata"]["labels"]))
                self.assertGreater(pod["spec"]["terminationGracePeriodSeconds"],
                                   int(flags["--drain"]) + int(flags.get("--drain-delay", 0)))
                self.assertLessEqual({"startupProbe", "livenessProbe", "readinessProbe"},
                                     set(pod["spec"]["containers"][0]))

    def test_secrets_are_random_and_only_in_the_secret(self):
        resources = render("jobs")
        [secret] = [each for each in resources if each["kind"] == "Secret"]
        secrets = {b64decode(value).decode() for value in secret["data"].values()}
        self.assertEqual(len(secrets), len(secret["data"]))
        others = json.dumps([each for each in resources if each is not secret])
        self.assertEqual([text for text in secrets if len(text) < 32 or text in others], [])
        self.assertNotIn("Secret", [each["kind"] for each in render("external")])

    def test_a_components_settings_outrank_the_shared_ones(self):
        deployments = by_component(render("operators"), "Deployment")
        for name, logged, pool in (("placer", "none", "compute"), ("assets", "failed", "shared")):
            self.assertEqual(flags_of(deployments[name])["--log-calls"], logged)
            self.assertEqual(flags_of(deployments[name])["--rate-limit"], "1000000")
            self.assertEqual(template_of(deployments[name])["spec"]["nodeSelector"], {"pool": pool})

    def test_every_pod_but_redis_has_the_service_account_and_reaches_its_sts(self):
        resources = render("operators")
        pods = pods_of(resources)
        for name, workload in by_component(resources, *WORKLOADS).items():
            spec = template_of(workload)["spec"]
            variables = {each["name"]: each["value"]
                         for each in spec["containers"][0].get("env", [])}
            self.assertEqual((spec.get("serviceAccountName"), variables.get("AWS_ENDPOINT_URL_STS"),
                              allows(resources, pods[name], Peer(), 8443)),
                             (None, None, False) if name == "redis"
                             else ("scenes", "https://sts.example.com:8443", True))

    def test_the_crowd_is_trusted_only_when_asked(self):
        asked = ("--set", "workers.relations.settings.trust-crowd=true")
        for flags, trusted in (((), "false"), (asked, "true")):
            relations = by_component(render("defaults", *flags), "Deployment")["relations"]
            self.assertEqual(flags_of(relations)["--trust-crowd"], trusted)

    def test_wrong_values_are_refused_by_name(self):
        for setting, named in (("workers.plaser.replicas=2", "plaser"),
                               ("gateway.replicas=0", "replicas"),
                               ("settings.drain=500", "drain"),
                               ("tokens.games.scopes={paint}", "scopes"),
                               ("bucket.url=s3://scenes", "url"),
                               ("autoscaling.mode=keda", "needs autoscaling.keda.prometheus"),
                               ("catalog.job=true", "needs one of catalog.requests"),
                               ("redis.blobShareMb=4096", "leaves no room for jobs")):
            with self.assertRaises(AssertionError, msg=setting) as refusal:
                render("defaults", "--set", setting)
            self.assertIn(named, str(refusal.exception).partition("Error:")[2])

    def test_old_workers_outlast_the_old_gateways_in_an_upgrade(self):
        deployments = by_component(render("operators"), "Deployment")
        gateway, flags = deployments["gateway"]["spec"], flags_of(deployments["gateway"])
        self.assertEqual(gateway["strategy"]["rollingUpdate"]["maxSurge"], "100%")
        wave = gateway["minReadySeconds"] + sum(
            int(flags[name]) for name in ("--join-wait", "--drain-delay", "--drain"))
        for name in WORKERS:
            self.assertGreater(deployments[name]["spec"]["minReadySeconds"], wave)

    def test_one_thing_sets_the_replicas_of_each_deployment(self):
        for values, on_cpu, on_backlog in (("defaults", SERVERS, ()), ("fixed", (), ()),
                                           ("operators", ("gateway",), WORKERS)):
            resources = render(values)
            self.assertCountEqual(by_component(resources, "HorizontalPodAutoscaler"), on_cpu)
            self.assertCountEqual(by_component(resources, "ScaledObject"), on_backlog)
            scalers = by_component(resources, "HorizontalPodAutoscaler", "ScaledObject")
            for name, deployment in by_component(resources, "Deployment").items():
                self.assertEqual("replicas" in deployment["spec"], name not in scalers)
                if name in scalers:
                    self.assertEqual(scalers[name]["spec"]["scaleTargetRef"]["name"],
                                     deployment["metadata"]["name"])

    def test_keda_sums_a_workers_own_tasks_over_this_releases_gateways(self):
        scaler = by_component(render("operators"), "ScaledObject")["renderer"]
        series = [("diorama_backlog", "games", "diorama-gateway-a", "Renderer", 1),
                  ("diorama_backlog", "games", "diorama-gateway-b", "Renderer", 2),
                  ("diorama_backlog", "games", "diorama-gateway-c", "Renderer", 4),
                  ("diorama_tasks_running", "games", "diorama-gateway-a", "Renderer", 8),
                  ("diorama_backlog", "games", "diorama-gateway-a", "Placer", 16),
                  ("diorama_backlog", "games", "other-diorama-gateway-a", "Renderer", 32),
                  ("diorama_backlog", "other", "diorama-gateway-a", "Renderer", 64)]
        run("promtool", "test", "rules", self.write("query.yml", {"tests": [{
            "interval": "1m",
            "input_series": [
                {"series": f'{name}{{namespace="{space}",pod="{pod}",service="{service}"}}',
                 "values": str(value)} for name, space, pod, service, value in series],
            "promql_expr_test": [{"expr": scaler["spec"]["triggers"][0]["metadata"]["query"],
                                  "exp_samples": [{"labels": "{}", "value": 15}]}]}]}))

    def test_only_those_who_need_redis_or_the_bus_reach_them(self):
        resources = render("jobs")
        pods = {**pods_of(resources), "neighbour": Peer({"app": "other"}), "outside": Peer()}

        def callers(target, port):
            return [name for name in pods if allows(resources, pods[name], pods[target], port)]

        self.assertCountEqual(callers("redis", 6379), (*SERVERS, "knowledge"))
        self.assertCountEqual(callers("gateway", 7401), WORKERS)
        self.assertCountEqual(callers("gateway", 7400), ("catalog", "neighbour", "outside"))
        self.assertCountEqual(callers("outside", 8080), ("knowledge", "neighbour", "outside"))
        self.assertCountEqual(callers("outside", 53), set(pods) - {"redis"})

    def test_named_clients_and_monitors_keep_others_out(self):
        resources = render("external")
        pods = pods_of(resources)
        callers = {team: Peer(namespace={"team": team})
                   for team in ("games", "monitoring", "other")}
        for target, port, expected in (("gateway", 7400, ["games"]),
                                       ("gateway", 7480, ["games", "monitoring"]),
                                       ("placer", 7480, ["monitoring"])):
            self.assertEqual([team for team, peer in callers.items()
                              if allows(resources, peer, pods[target], port)], expected)

    def test_every_file_names_the_release_that_the_programs_do(self):
        release = self.succeed("--version").stdout.split()[1]
        self.assertIn(f"appVersion: {release}\n", (CHART / "Chart.yaml").read_text())
        for name in ("Dockerfile", "compose.yaml"):
            tags = re.findall(r"diorama:(\d\S*)", (ROOT / "deploy" / name).read_text())
            self.assertEqual(set(tags), {release})
