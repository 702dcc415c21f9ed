"""What a later release stored is refused with the cure, and left as it is."""

import hashlib
import json
import sqlite3
from contextlib import closing

from product import ProductTest, files_in
from samples import BATCH, releases, unpack
from sites import Refusal, Site

CURE = r"(update|upgrade|a newer) Diorama|use a newer one|the Diorama that wrote it"


def content_hash(data):
    return hashlib.sha256(data).hexdigest()[:32].encode()


def later_message(data):
    """A protobuf message whose field 1 is its format. The last of a field counts."""
    return data + b"\x08\x63"


class NewerFormats(ProductTest):
    def setUp(self):
        super().setUp()
        self.sample = unpack(releases()[-1], self.scratch)
        self.site = Site(self.sample / "home")
        self.keys = json.loads((self.sample / "expected.json").read_text())["keys"]
        self.store = self.enterContext(closing(
            sqlite3.connect(self.site.home / "store.sqlite", isolation_level=None)))

    def assert_refused(self, *command):
        result = self.site.attempt(*command)
        self.assertIn(result.returncode, (2, 3), result.stderr)
        self.assertRegex(result.stderr, CURE)

    def value(self, key):
        return self.store.execute("SELECT value FROM keys WHERE key = ?", [key]).fetchone()[0]

    def put(self, key, value):
        self.store.execute("REPLACE INTO keys VALUES (?, ?, 0)", [key, value])

    def edition(self, name):
        return self.value(b"edition/text/" + self.value(b"edition/current/" + name))

    def publish(self, name, text):
        self.put(b"edition/text/" + content_hash(text), text)
        self.put(b"edition/current/" + name, content_hash(text))

    def rewrite_blob(self, name, edit):
        kept = self.site.home / "blobs/kept"
        data = edit((kept / name.decode()).read_bytes())
        (kept / content_hash(data).decode()).write_bytes(data)
        return content_hash(data)

    def test_newer_files(self):
        files = self.sample / "files"
        story = files / "domain.pddl", files / "problem.pddl"
        for path, command in (
                ("scene.json", ("render", self.sample / "scene.json")),
                ("files/staging.json", ("world", *story, "--staging", files / "staging.json")),
                ("catalog/manifest.jsonl", ("batch", files / "rooms.csv", *BATCH))):
            file = self.sample / path
            first = file.read_text().splitlines()[0] if path.endswith("l") else file.read_text()
            for news in ({"format": 99}, {"format": 99, "weather": "rain"}):
                file.write_text(json.dumps(json.loads(first) | news) + "\n")
                before = files_in(self.sample / "catalog")
                self.assert_refused(*command, "--out", self.sample / "catalog")
                self.assertEqual(files_in(self.sample / "catalog"), before)
        self.assert_refused("knowledge", "import", self.write("new.facts", "format: 99\n"))
        self.assert_refused("restore", self.write("new.backup", "diorama backup 99\n"))

    def test_a_newer_store(self):
        self.store.execute("PRAGMA user_version = 99")
        self.assert_refused("votes", "export")
        self.assert_refused("restore", self.sample / "diorama.backup", "--replace")

    def test_newer_votes_models_and_knowledge(self):
        self.store.execute("INSERT INTO entries (stream, value) VALUES (?, ?)",
                           [b"crowd/votes", later_message(b"")])
        self.assert_refused("votes", "export")
        self.publish(b"models", self.rewrite_blob(self.edition(b"models"), later_message))
        self.assert_refused("assets", "libraries")
        manifest = self.edition(b"knowledge")
        edges = manifest.partition(b"imported ")[2][:32]
        newer = self.rewrite_blob(edges, lambda table: table[:8] + b"\x63" + table[9:])
        for text in (manifest.replace(edges, newer), manifest.replace(b"format 1", b"format 99")):
            self.publish(b"knowledge", text)
            self.assert_refused("expand", "snug")
            self.assert_refused("knowledge", "import", self.sample / "files/edges.csv")

    def test_newer_sessions_jobs_and_players(self):
        session, job = self.keys["session"], self.keys["batch"] + "-0"
        for key in (f"session/{session}".encode(), f"job/{job}".encode()):
            self.put(key, b"99" + self.value(key).removeprefix(b"1"))
        self.put(b"heartesp/leaderboard", later_message(b""))
        saved = json.loads((self.sample / "saved-session.json").read_text())
        with self.site.serve() as server:
            for call in ((f"sessions/{session}",), (f"jobs/{job}",), ("heartesp/lobby",),
                         ("sessions/load", {"saved": saved | {"format": 99, "weather": "rain"}})):
                with self.assertRaisesRegex(Refusal, CURE):
                    server.call(*call)
