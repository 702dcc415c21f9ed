"""A place where Diorama keeps state, with its commands, its server and its Redis."""

import contextlib
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from ports import reserve_port
from product import DIORAMA, PATIENCE, diorama, environment


def eventually(probe):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Process(contextlib.AbstractContextManager):
    """A server, which has logged a match of `ready`. It is killed at the end."""

    def launch(self, command, ready, **changes):
        with tempfile.NamedTemporaryFile() as log:
            self.process = subprocess.Popen(command, env=environment(**changes), stdout=log,
                                            stderr=log)

            def started():
                ended, text = self.process.poll() is not None, Path(log.name).read_text()
                assert not ended, text
                return re.search(ready, text)

            return eventually(started)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __exit__(self, *_):
        self.kill()


class Redis(Process):
    """Set up as docs/operations.md asks, unless `settings` say otherwise."""

    def __init__(self, folder, *settings):
        folder.mkdir(exist_ok=True)
        self.port = str(reserve_port())
        self.url = f"redis://127.0.0.1:{self.port}"
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", self.port, "--dir", folder,
                        "--save", "", "--appendonly", "yes", "--appendfsync", "always", *settings]
        self.start()

    def start(self):
        self.launch(self.command, "Ready to accept")

    def ask(self, *words):
        return subprocess.check_output(
            ["redis-cli", "-e", "-h", "127.0.0.1", "-p", self.port, *map(str, words)], text=True)


class Refusal(Exception):
    def __init__(self, error):
        self.status = error.code
        super().__init__(json.load(error)["message"])


class Server(Process):
    def __init__(self, *flags, **changes):
        self.grpc, self.http = self.launch(
            [DIORAMA, "serve", "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0", *flags],
            r"gRPC on ([\d.:]+), HTTP on ([\d.:]+)[^\d.:]", **changes).groups()
        self.cookies = HTTPCookieProcessor()
        self.opener = build_opener(ProxyHandler({}), self.cookies)

    def call(self, path, body=None, **headers):
        """A GET, or with a body a POST, below /v1/."""
        data = None if body is None else json.dumps(body).encode()
        try:
            with self.opener.open(Request(f"http://{self.http}/v1/{path}", data, headers),
                                  timeout=PATIENCE) as reply:
                return json.load(reply)
        except HTTPError as error:
            raise Refusal(error) from None

    def await_job(self, job):
        eventually(lambda: self.call(f"jobs/{job}")["state"] not in ("QUEUED", "RUNNING"))
        return self.call(f"jobs/{job}")


class Site:
    """A home folder, and with `redis` a cluster."""

    def __init__(self, home, redis=None, **variables):
        self.home, self.redis = home, redis
        self.variables = {"DIORAMA_HOME": home, "DIORAMA_REDIS": redis.url if redis else "",
                          **variables}

    def attempt(self, *arguments):
        return diorama(*arguments, **self.variables)

    def run(self, *arguments):
        result = self.attempt(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def serve(self, *flags):
        return Server(*flags, **self.variables)
