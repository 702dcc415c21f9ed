"""Redis, a gateway and each worker as processes, with every protection but TLS turned on."""

import json
import re
import subprocess
import time
from dataclasses import dataclass
from http.client import HTTPConnection

from ports import reserve_port
from product import BUILD, PATIENCE, ProductTest, diorama, environment

WORKERS = ("expander", "relations", "assets", "placer", "renderer", "mediator")
SCOPES = ("generate", "play", "administer")
TOKENS = {name: f"the-secret-token-of-{name}" for name in (*SCOPES, "all")}
REDIS_PASSWORD = "the-secret-password-of-redis"
BUS_KEY = "the-secret-key-of-the-bus"


def eventually(condition):
    """The first true value of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Program:
    def __init__(self, command, log, variables):
        self.log_file = log
        with log.open("w") as output:
            self.process = subprocess.Popen(command, env=variables, stdout=output, stderr=output)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def log(self):
        """The lines that are whole."""
        return self.log_file.read_text().split("\n")[:-1]

    def address(self, kind):
        def announced():
            assert self.process.poll() is None, self.log()
            return re.search(rf"{kind} on ([\w.:/]+)", "\n".join(self.log()))

        return eventually(announced)[1]

    def ask(self, route, body=None, token="all", **headers):
        """`route` is sent as it is written, as in "GET /readyz"."""
        if token:
            headers["Authorization"] = f"Bearer {TOKENS.get(token, token)}"
        connection = HTTPConnection(self.address("HTTP"), timeout=PATIENCE)
        try:
            connection.request(*route.split(" "), None if body is None else json.dumps(body),
                               {name.replace("_", "-"): value for name, value in headers.items()})
            reply = connection.getresponse()
            return Reply(reply.status, dict(reply.getheaders()), reply.read())
        finally:
            connection.close()

    def is_ready(self):
        return self.ask("GET /readyz", token=None).status == 200


class ClusterTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.programs = {}
        self.redis_port = reserve_port()
        rows = [f"{name},{token},{name if name in SCOPES else ' '.join(SCOPES)}\n"
                for name, token in TOKENS.items()]
        tokens = self.write("tokens.csv", "name,token,scopes\n" + "".join(rows))
        self.flags = ["--grpc=0", "--http=0", f"--redis=redis://127.0.0.1:{self.redis_port}",
                      "--redis-password-file", self.write("password", REDIS_PASSWORD),
                      "--bus-key-file", self.write("bus.key", BUS_KEY),
                      "--tokens-file", tokens]
        self.start_redis()
        self.gateway = self.start("gateway", "--bus=tcp://127.0.0.1:0", "--failure-timeout=2")

    def run_program(self, name, command):
        program = Program(command, self.scratch / f"{name}.log",
                          environment(DIORAMA_HOME=self.scratch / name, DIORAMA_POLYHAVEN_URL="off",
                                      DIORAMA_OPENVERSE_URL="off"))
        self.addCleanup(program.stop)
        return program

    def start_redis(self):
        settings = self.write("redis.conf", f"bind 127.0.0.1\nport {self.redis_port}\nsave ''\n"
                                            f"dir {self.scratch}\nrequirepass {REDIS_PASSWORD}\n")
        self.redis = self.run_program("redis", ["redis-server", settings])
        eventually(lambda: "Ready to accept" in "".join(self.redis.log()))

    def start(self, name, *flags):
        self.programs[name] = self.run_program(
            name, [BUILD / f"bin/diorama-{name}", *self.flags, *flags])
        return self.programs[name]

    def start_workers(self, names=WORKERS):
        for name in names:
            self.start(name, "--bus", self.gateway.address("bus"))
        for name in names:
            eventually(self.programs[name].is_ready)

    def succeeds(self, route, body=None, **headers):
        reply = self.gateway.ask(route, body, **headers)
        self.assertEqual(reply.status, 200, reply.body)
        return reply

    def await_job(self, name):
        def ended():
            job = self.succeeds(f"GET /v1/jobs/{name}").json
            return job["state"] not in ("QUEUED", "RUNNING") and job

        return eventually(ended)

    def status(self, *flags):
        result = diorama("status", "--server", self.gateway.address("gRPC"), "--token-file",
                         self.write("token", TOKENS["administer"]), *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout
