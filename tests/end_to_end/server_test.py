"""The example clients, and the commands' --server, against a live `diorama serve`."""

import hashlib
import json
import re
import ssl
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from ports import reserve_port
from product import (BUILD, DIORAMA, PATIENCE, ROOT, SMALL_PICTURE, ProductTest, diorama,
                     environment, read_scene, shared_scene)

CPP_CLIENT = [BUILD / "bin/example-room-client"]
PYTHON_CLIENT = [sys.executable, ROOT / "examples/python/room_client.py"]


class Server(ProductTest):
    def setUp(self):
        super().setUp()
        self.start()

    def start(self, *flags):
        self.server = self.enterContext(subprocess.Popen(
            [DIORAMA, "serve", "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0", *flags], text=True,
            env=environment(DIORAMA_HOME=self.scratch / "server"), stderr=subprocess.PIPE))
        self.addCleanup(self.server.kill)
        for line in self.server.stderr:
            if found := re.search(r"gRPC on ([\d.:]+), HTTP on ([\d.:]+)", line):
                self.grpc, self.http = found.groups()
                return
        self.fail("the server did not start")

    def check_client(self, client, address):
        def ask(prompt):
            return subprocess.run([*client, address, prompt, "2", self.scratch / "models"],
                                  capture_output=True, text=True, timeout=PATIENCE, check=False)

        scene = read_scene(shared_scene("prison cell", 2))
        first = ask("prison cell")
        self.assertEqual(first.stderr, "fetched {0} of {0} models\n".format(len(scene["models"])))
        for line, placement in zip(first.stdout.splitlines(), scene["placements"], strict=True):
            name, position, yaw, model = line.split("\t")
            self.assertEqual(name, placement["id"])
            self.assertEqual(position, "{x:g} {y:g} {z:g}".format(**placement["position"]))
            self.assertEqual(yaw, f"{placement['yaw']:g}")
            self.assertEqual(hashlib.sha256(Path(model).read_bytes()).hexdigest()[:32],
                             placement["model"])
        self.assertIn("fetched 0 of", ask("prison cell").stderr)
        unknown = ask("xyzzyq")
        self.assertEqual(unknown.returncode, 1)
        self.assertIn("xyzzyq", unknown.stderr)

    def test_the_cpp_client_loads_a_room_and_fetches_each_model_once(self):
        self.check_client(CPP_CLIENT, self.grpc)

    def test_the_python_client_loads_a_room_and_fetches_each_model_once(self):
        self.check_client(PYTHON_CLIENT, self.http)

    def test_a_batch_at_a_server_gives_the_catalog_of_a_local_one(self):
        rows = self.write("rooms.csv", "prompt,seed\nprison cell,1-3\nxyzzyq,1\n")
        for formats in ("json", "glb,png"):
            for name, where in (("here", ()), ("there", ("--server", self.grpc))):
                result = diorama("batch", rows, "--formats", formats, *SMALL_PICTURE, *where,
                                 "--out", self.scratch / formats / name)
                self.assertEqual(result.returncode, 1, result.stderr)
            self.assert_same_files(*(self.scratch / formats).iterdir())

    def test_a_batch_whose_server_is_gone_fails_no_row_and_can_go_on_here(self):
        batch = ("batch", self.write("rooms.csv", "prompt\nprison cell\n"), "--out", self.out,
                 "--formats", "json")
        self.assertEqual(diorama(*batch, "--server", f"127.0.0.1:{reserve_port()}").returncode, 3)
        self.assertEqual((self.out / "manifest.jsonl").read_text(), "")
        self.succeed(*batch)
        self.assertEqual(json.loads((self.out / "manifest.jsonl").read_text())["status"], "done")

    def test_a_guarded_server_wants_tls_and_a_token_with_the_scope(self):
        certificate, key = self.scratch / "certificate.pem", self.scratch / "key.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1",
                        "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost",
                        "-keyout", key, "-out", certificate], capture_output=True, check=True)
        token = "a-token-of-some-length"
        self.server.kill()
        self.start("--tls-cert-file", certificate, "--tls-key-file", key, "--tokens-file",
                   self.write("tokens.csv", f"name,token,scopes\nmaker,{token},generate\n"))
        server = ("--server", self.grpc.replace("127.0.0.1", "localhost"))
        trust = ("--tls-ca-file", certificate)
        bearer = ("--token-file", self.write("token", token + "\n"))
        self.assertEqual(self.layout("prison cell", *server, *trust, *bearer),
                         read_scene(shared_scene("prison cell")))
        self.assertIn("token", diorama("status", *server, *trust).stderr)
        self.assertIn("administer", diorama("status", *server, *trust, *bearer).stderr)
        self.assertEqual(diorama("status", *server, *bearer).returncode, 3)

        request = Request(f"https://localhost:{self.http.split(':')[1]}/v1/versions")
        context = ssl.create_default_context(cafile=certificate)
        with self.assertRaisesRegex(HTTPError, "401"):
            urlopen(request, context=context)
        request.add_header("Authorization", f"Bearer {token}")
        with urlopen(request, context=context) as reply:
            self.assertIn("generator", json.load(reply))
