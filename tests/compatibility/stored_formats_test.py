"""Whatever a release stored still opens."""

import json

from google.protobuf import descriptor_pb2, json_format, message_factory

from belongings import imported, served
from interface import descriptors
from product import ProductTest, files_in
from samples import BATCH, releases, unpack
from sites import Redis, Site


class StoredFormats(ProductTest):
    def samples(self):
        return [unpack(release, self.scratch) for release in releases()]

    def assert_holds_everything(self, site, sample):
        expected = json.loads((sample / "expected.json").read_text())
        self.assertEqual(imported(site), expected["imported"])
        with site.serve("--version-wait", "0.1") as server:
            self.assertEqual(served(server, expected["keys"]), expected["served"])
            session = f"sessions/{expected['keys']['session']}"
            end = server.call(session + "/act", {"action": "(go ann above top)"})
            self.assertEqual(end["session"]["status"], "GOAL_REACHED")
            # Its recordings stand in for a partner, and its last game is read.
            cookie = expected["keys"]["cookie"]
            self.assertTrue(server.call("heartesp/games", {"alone": True, "place": "bedroom"},
                                        Cookie=cookie)["partner_simulated"])
            server.call(f"jobs/{expected['keys']['waiting']}/cancel", {})
            self.assertEqual(len(server.call("cluster/retry", {"all": True})["retries"]), 1)

    def test_a_released_home_opens(self):
        for sample in self.samples():
            self.assert_holds_everything(Site(sample / "home"), sample)

    def test_a_released_redis_opens(self):
        for sample in self.samples():
            with Redis(sample / "redis", "--appendonly", "no") as redis:
                self.assert_holds_everything(Site(sample / "replica", redis), sample)

    def test_a_released_backup_is_restored(self):
        for sample in self.samples():
            site = Site(sample / "restored")
            site.run("restore", sample / "diorama.backup")
            self.assert_holds_everything(site, sample)

    def test_released_scenes_catalogs_sessions_and_staging_are_read(self):
        for sample in self.samples():
            site, files = Site(sample / "home"), sample / "files"
            site.run("render", sample / "scene.json", "--formats", "glb", "--out", self.out)
            self.assertIn(b"Props/Bed", (self.out / "scene.glb").read_bytes())

            scene = files_in(sample / "catalog/snug-1")
            site.run("batch", self.write("more.csv", "prompt,seed\nsnug,2\n"), *BATCH,
                     "--knowledge-version", "current", "--library-version", "current",
                     "--out", sample / "catalog")
            self.assertIn('"snug-1"', (sample / "catalog/manifest.jsonl").read_text())
            self.assertEqual(files_in(sample / "catalog/snug-1"), scene)

            site.run("world", files / "domain.pddl", files / "problem.pddl", "--libraries", "mine",
                     "--staging", files / "staging.json", "--formats", "json", "--out", self.out)
            self.assertIn('"sand"', (self.out / "world.json").read_text())

            with site.serve() as server:
                saved = json.loads((sample / "saved-session.json").read_text())
                session = server.call("sessions/load", {"saved": saved})["session"]
                self.assertIn("(at ann above)", session["state"])

    def test_released_imports_are_imported_alike(self):
        for sample in self.samples():
            site, files = Site(sample / "new"), sample / "files"
            site.run("knowledge", "import", files / "snug.facts", files / "edges.csv")
            site.run("assets", "add", files / "art", "--library", "mine")
            expected = json.loads((sample / "expected.json").read_text())["imported"]
            site.run("votes", "import", self.write("exported.csv", "\n".join(expected["votes"])))
            found = imported(site)
            # An import leaves out a vote's round and time.
            for shown in (found, expected):
                shown["votes"] = [vote.rsplit(",", 2)[0] for vote in shown["votes"]]
            self.assertEqual(found, expected)

    def test_the_terrains_of_the_first_release_become_land(self):
        sample = self.samples()[0]
        saved = sample / "world-of-terrains.json"
        Site(sample / "new").run("render", saved, "--formats", "json,glb", "--out", self.out)
        old, new = (json.loads(file.read_text()) for file in (saved, self.out / "world.json"))
        self.assertEqual(new["navigation"]["runs"], old["navigation"]["runs"])
        for before, after in zip(old["areas"], new["areas"], strict=True):
            land = after["outdoors"]["land"]
            self.assertEqual(land["cover"], before["scene"]["place"]["look"]["floor"])
            self.assertEqual((len(land["patches"]), len(land["fences"])),
                             (len(before["paths"]), len(before["walls"])))
            self.assertEqual([thing["position"] for thing in after["border"]],
                             [thing["position"] for thing in before["border"]])
        self.assertIn(b'"fir tree"', (self.out / "world.glb").read_bytes())

    def test_a_released_world_is_read_by_todays_stubs(self):
        files = descriptor_pb2.FileDescriptorSet.FromString(descriptors()).file
        world_type = message_factory.GetMessages(files)["diorama.v1.World"]
        for sample in self.samples():
            world = json_format.Parse((sample / "world.json").read_text(), world_type())
            self.assertLessEqual({"below", "above", "top"}, {area.name for area in world.areas})
