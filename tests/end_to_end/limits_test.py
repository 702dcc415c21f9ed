"""Past a limit, an input is refused by name, under a cap on memory."""

import resource
import subprocess

import grpc

import oversized
from live_cluster import TOKENS, ClusterTest
from oversized import MEMORY_CAP, MIB
from product import DIORAMA, PATIENCE, ProductTest, environment

BAD_INPUT = 2


def can_be_capped():
    """A sanitizer reserves terabytes for its own books."""
    return b"__asan_init" not in DIORAMA.read_bytes()


def cap_memory(process=0):
    resource.prlimit(process, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))


class Files(ProductTest):
    def check(self, cases):
        cap = cap_memory if can_be_capped() else None
        for number, case in enumerate(cases):
            with self.subTest(case.name):
                folder = self.scratch / str(number)
                folder.mkdir()
                result = subprocess.run(
                    [DIORAMA, *case.prepare(folder)], cwd=folder, capture_output=True, text=True,
                    env=environment(DIORAMA_HOME=self.scratch / "home"), preexec_fn=cap,
                    stdin=subprocess.DEVNULL, timeout=PATIENCE)
                self.assertEqual(result.returncode, BAD_INPUT, result.stderr[:500])
                self.assertIn(case.refusal, result.stderr)
                self.assertLess(len(result.stderr), 5000)
                self.assertEqual({file.name for file in folder.iterdir()}, set(case.files))

    def test_of_scenes(self):
        self.check(oversized.scene_cases())

    def test_of_tables(self):
        self.check(oversized.table_cases())

    def test_of_knowledge(self):
        self.check(oversized.knowledge_cases())

    def test_of_assets(self):
        self.check(oversized.asset_cases())

    def test_of_stories(self):
        self.check(oversized.story_cases())


def field(number, content):
    """As protobuf encodes a message or a text."""
    length, size = b"", len(content)
    while size > 127:
        length, size = length + bytes([size & 127 | 128]), size >> 7
    return bytes([number << 3 | 2]) + length + bytes([size]) + content


class Requests(ClusterTest):
    def setUp(self):
        super().setUp()
        self.gateway.address("HTTP")
        if can_be_capped():
            cap_memory(self.gateway.process.pid)

    def test_of_http_requests(self):
        cell = {"prompt": "prison cell"}
        for route, body, headers, words in (
                ("POST /v1/batches", {"requests": [{}] * 4_000_000}, {}, "500000 items"),
                ("POST /v1/batches", {"requests": [{"scene": cell}] * 10_001}, {}, "10000"),
                ("POST /v1/generate", {"scene": {"prompt": "a" * MIB}}, {}, str(MIB)),
                ("POST /v1/jobs", {"request": {"scene": cell}},
                 {"Idempotency_Key": "k" * 257}, "256"),
                ("POST /v1/scenes", None, {"Content_Length": str(32 * MIB + 1)}, str(32 * MIB)),
                ("GET /v1/versions", None, {"Cookie": "a" * 17_000}, "")):
            with self.subTest(route=route, words=words):
                reply = self.gateway.ask(route, body, **headers)
                self.assertIn(reply.status, (400, 413, 431), reply.body)
                self.assertIn(words, reply.json["message"])
        self.succeeds("GET /healthz")

    def test_of_grpc_requests(self):
        channel = self.enterContext(grpc.insecure_channel(
            self.gateway.address("gRPC"), [("grpc.enable_http_proxy", 0)]))
        submit_batch = channel.unary_unary("/diorama.v1.Gateway/SubmitBatch")
        many, field_1000 = 8_000_000, b"\xc2\x3e\x00"
        for name, request, words in (
                ("empty requests", field(1, b"") * many, "500000 items"),
                ("unknown fields", field(15, b"") * many, "500000 items"),
                ("the same, nested", field(1, field(1, field_1000 * (many // 2))), "500000 items"),
                ("the same, in a group", b"\x7b" + field(1, b"") * many + b"\x7c", "500000 items"),
                ("few items in many bytes", field(1, field(1, field(1, b"a" * many))), str(MIB)),
                ("too many bytes", field(1, b"a" * 16 * MIB), "larger than max")):
            with self.subTest(name), self.assertRaises(grpc.RpcError) as refusal:
                submit_batch(request, timeout=PATIENCE,
                             metadata=[("authorization", f"Bearer {TOKENS['all']}")])
            self.assertIn(words, refusal.exception.details(), name)
        with self.assertRaises(grpc.RpcError) as refusal:
            channel.unary_unary("/diorama.v1.Gateway/ListJobs")(
                b"\x10\x63", PATIENCE, [("authorization", f"Bearer {TOKENS['all']}")])
        self.assertIn("state is 99; use one of", refusal.exception.details())
        self.succeeds("GET /healthz")
