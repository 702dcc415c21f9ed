"""The chart's containers as processes, with their own arguments, files, probes and Services."""

import itertools
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

from chart import by_component, render
from containers import OWN_ADDRESS, ask
from kubelet import TRUSTING, Namespace
from live_cluster import WORKERS, eventually
from minio import CREDENTIALS, Minio
from product import ProductTest, read_scene, shared_scene
from tls_redis import PASSWORD, TlsRedis
from tools import make_certificate

SCENE = {"prompt": "prison cell", "seed": 1}


class Pods(ProductTest):
    tls = None

    def start_servers(self, *names):
        pods = [self.namespace.start(name) for name in (*names, *WORKERS)]
        self.namespace.await_ready(*pods)
        return pods

    def call(self, route, body=None, gateway=None):
        gateway = gateway or self.namespace.endpoints("diorama-gateway")[0]
        reply = ask(f"{gateway}:7480", route, body, self.token, self.tls)
        self.assertEqual(reply.status, 200, reply.body)
        return reply

    def submit(self, seed):
        job = {"request": {"scene": {**SCENE, "seed": seed}}}
        return self.call("POST /v1/jobs", job).json["id"]

    def await_job(self, name):
        def state():
            return self.call(f"GET /v1/jobs/{name}").json["state"]

        eventually(lambda: state() not in ("QUEUED", "RUNNING"))
        self.assertEqual(state(), "DONE")

    def use_own_secret(self, values):
        self.namespace = Namespace(self, render(values))
        self.token = self.namespace.files["diorama"]["token-operators"]

    def check_keda_knows_each_workers_queues(self):
        scalers = by_component(render("operators"), "ScaledObject")
        workers = self.call("GET /v1/cluster").json["workers"]
        for name in WORKERS:
            query = scalers[name]["spec"]["triggers"][0]["metadata"]["query"]
            self.assertEqual(set(re.search(r'service=~"(.*?)"', query)[1].split("|")),
                             {each["service"] for each in workers if each["name"].startswith(name)})

    def check_prometheus_may_only_read(self, servers):
        token = self.namespace.files["diorama"]["token-metrics"]
        for pod in servers:
            self.assertIn(b"diorama_ready 1",
                          ask(f"{pod.host.address}:7480", "GET /metrics", token=token).body)
        self.assertEqual(
            ask(f"{servers[0].host.address}:7480", "POST /v1/scenes", SCENE, token).status, 403)

    def test_they_serve_scenes_without_a_failure_while_each_is_replaced(self):
        self.use_own_secret("defaults")
        redis, *servers = self.start_servers("redis", "gateway", "gateway")
        self.assertEqual(self.call("POST /v1/scenes", SCENE).json,
                         read_scene(shared_scene("prison cell")))
        self.assertEqual(ask(f"{servers[0].host.address}:7480", "POST /v1/scenes").status, 401)
        self.check_prometheus_may_only_read(servers)

        served, enough = [], threading.Event()

        def play():
            for seed in itertools.count(2):
                gateways = self.namespace.endpoints("diorama-gateway")
                served.append(self.call(
                    "POST /v1/generate", {"scene": {**SCENE, "seed": seed}, "glb": seed % 4 == 0},
                    gateways[seed % len(gateways)]))
                if enough.wait(0.05):
                    return

        jobs = []
        with ThreadPoolExecutor() as threads:
            player = threads.submit(play)
            try:
                for old in servers:
                    jobs.append(self.submit(100_000 + len(jobs)))
                    self.namespace.await_ready(self.namespace.start(old.component))
                    old.terminate()
                    if old.component != "gateway":  # Which stays for its --drain-delay.
                        old.await_exit()
                    before = len(served)
                    eventually(lambda: len(served) > before + 2 or player.done())
                for old in servers[:2]:
                    old.await_exit()
            finally:
                enough.set()
            player.result()

        redis.terminate()
        redis.await_exit()
        self.namespace.await_ready(self.namespace.start("redis"), *self.namespace.pods)
        for job in jobs:
            self.await_job(job)

    def test_the_jobs_import_knowledge_and_fill_a_volume_with_it(self):
        self.use_own_secret("jobs")
        self.write("edges.csv", "relation,start,end\nAtLocation,gong,izakaya\n")
        files = self.enterContext(HTTPServer(
            (OWN_ADDRESS, 8080), partial(SimpleHTTPRequestHandler, directory=self.scratch)))
        threading.Thread(target=files.serve_forever, daemon=True).start()
        self.addCleanup(files.shutdown)
        self.namespace.outside_names = [("files.example.com", OWN_ADDRESS)]
        (self.namespace.claim("knowledge") / "more.facts").write_text(
            "format: 1\nsource: a test\n\nplace: drum room\n  area: 9-12\n  has: stool, 3\n")
        self.start_servers("redis", "gateway")
        self.check_keda_knows_each_workers_queues()

        report = self.namespace.start("knowledge").main.succeeds()
        self.assertRegex(report, "kept the 1 .* read 2 facts files; .* a new version")
        gateway = self.namespace.endpoints("diorama-gateway")[0]
        eventually(lambda: ask(f"{gateway}:7480", "POST /v1/scenes", {"prompt": "drum room"},
                               self.token).body.count(b'"stool_3"'))

        self.assertIn("3 made", self.namespace.start("catalog", ["Job"]).main.succeeds())
        catalog = self.namespace.claim("diorama-catalog")
        self.assertEqual(read_scene(catalog / "gong-room-1")["place"]["name"], "gong room")
        nightly = self.namespace.start("catalog", ["CronJob"])
        self.assertIn("3 already there", nightly.main.succeeds())
        self.assertEqual(self.namespace.forbidden_connections(), [])

    def provide_external_parts(self):
        self.token, self.tls = "a-token-of-the-operators", TRUSTING
        redis_names = ("redis-a.example.com", "redis-b.example.com")
        self.namespace.files |= {
            "own": {"bus-key": "the-key-of-the-bus", "token-catalog": self.token,
                    "tokens.csv": f"name,token,scopes\nall,{self.token},generate\n"},
            "gateway-tls": make_certificate(self.scratch / "gateway-tls", "diorama-gateway"),
            "redis-tls": make_certificate(self.scratch / "redis-tls", *redis_names),
            "redis-login": {"password": PASSWORD},
            "bucket-keys": {"credentials": CREDENTIALS},
            "rooms": {"requests": '{"prompt": "prison cell", "seed": "1-2"}\n'}}
        self.bucket = Minio(self, OWN_ADDRESS, 9000)
        start = partial(TlsRedis, self.namespace.network, self.scratch / "redis-tls")
        self.primary = start()
        self.replica = start("--replicaof", self.primary.host.address, "6380")
        self.namespace.outside_names = [
            ("s3.example.com", OWN_ADDRESS),
            *zip(redis_names, (self.primary.host.address, self.replica.host.address))]

    def test_with_tls_and_a_bucket_they_outlive_a_failover_of_an_external_redis(self):
        self.namespace = Namespace(self, render("external"))
        self.provide_external_parts()
        servers = self.start_servers("gateway")
        [placer] = [pod for pod in servers if pod.component == "placer"]
        self.await_job(self.submit(1))
        placer.terminate()
        placer.await_exit()
        waiting = self.submit(2)
        self.primary.ask("SET", "last", "written")
        eventually(lambda: "written" in self.replica.ask("GET", "last"))

        self.primary.server.kill()
        eventually(lambda: not servers[0].passes("readinessProbe"))
        self.assertTrue(servers[0].passes("livenessProbe"))
        self.replica.ask("REPLICAOF", "NO", "ONE")
        self.namespace.await_ready(self.namespace.start("placer"), *self.namespace.pods)
        self.await_job(waiting)

        self.assertIn("2 made", self.namespace.start("catalog").main.succeeds())
        self.assertEqual(json.loads(self.bucket.read("catalog/prison-cell-1/scene.json")),
                         read_scene(shared_scene("prison cell")))
        self.assertTrue(self.bucket.read("catalog/prison-cell-2/scene.glb").startswith(b"glTF"))
        self.assertIn("has a new version", self.namespace.start("knowledge").main.succeeds())
        self.assertIn("v1/kept/", "".join(self.bucket.names("blobs")))
        self.assertEqual(self.namespace.forbidden_connections(), [])
