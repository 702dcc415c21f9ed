"""A full disk loses nothing that was acknowledged, and the work goes on once there is room."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from belongings import STORY, import_files, imported
from product import ProductTest, diorama, files_in
from sites import Redis, Refusal, Site

OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
COULD_NOT_FINISH = 3


def with_a_small_disk(test):
    """Runs the test again in a mount namespace of its own, where `disk` is a tmpfs."""
    @functools.wraps(test)
    def wrapper(self):
        self.disk = self.scratch / "disk"
        self.disk.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "none", self.disk]
        if "DIORAMA_OWN_MOUNTS" in os.environ:
            subprocess.check_call(mount)
            self.addCleanup(subprocess.check_call, ["umount", "--lazy", self.disk])
            return test(self)
        if not shutil.which("unshare") or subprocess.call(OWN_MOUNTS + mount) != 0:
            self.skipTest("this system allows no private mounts, so there is no disk to fill")
        subprocess.check_call(
            [*OWN_MOUNTS, sys.executable, "-B", Path(__file__).with_name("run_one.py"), __name__,
             test.__name__.removeprefix("test_")], env=os.environ | {"DIORAMA_OWN_MOUNTS": "1"})
    return wrapper


def many_votes(count):
    return "place,subject,object,worker,label\n" + "".join(
        f"den,desk,lamp,worker-{worker:040},under\n" for worker in range(count))


class FullDisk(ProductTest):
    def fill(self, leaving=0):
        self.make_room()
        with (self.disk / "ballast").open("wb") as ballast:
            os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(self.disk).free - leaving)

    def make_room(self):
        (self.disk / "ballast").unlink(missing_ok=True)

    def assert_wants_space(self, result):
        self.assertEqual(result.returncode, COULD_NOT_FINISH, result.stderr)
        self.assertIn("free some space", result.stderr)

    def play_until_refused(self, server):
        """A session's path, its last acknowledged version, and the refusal."""
        reply = server.call("sessions", {"story": STORY})
        path = "sessions/" + reply["session"]["id"]
        self.fill(leaving=100_000)
        with self.assertRaises(Refusal) as caught:
            for _ in range(1000):
                reply = server.call(path + "/act", {"action": "wait"})
        return path, reply["session"]["version"], str(caught.exception)

    @with_a_small_disk
    def test_an_import_that_does_not_fit_changes_nothing(self):
        site = Site(self.disk / "home")
        import_files(site, self.scratch)
        before = imported(site)
        edges = "".join(f"AtLocation,thing{number},den\n" for number in range(5000))
        prefabs = "".join(f"crate{number},Props/Crate{number},1,1,1\n" for number in range(2000))
        commands = [
            ("votes", "import", self.write("many.csv", many_votes(3000))),
            ("knowledge", "import", self.write("more.csv", "relation,start,end\n" + edges)),
            ("assets", "add", self.write("art.csv", "name,prefab,width,height,depth\n" + prefabs),
             "--library", "mine")]
        for leaving in (0, 100_000):
            self.fill(leaving)
            for command in commands:
                self.assert_wants_space(site.attempt(*command))
        self.make_room()
        self.assertEqual(imported(site), before)
        for command in commands:
            site.run(*command)
        self.assertEqual(len(imported(site)["votes"]), len(before["votes"]) + 3000)

    @with_a_small_disk
    def test_a_server_keeps_each_acknowledged_turn_and_needs_no_restart(self):
        with Site(self.disk / "home").serve() as server:
            path, version, refusal = self.play_until_refused(server)
            self.assertIn("free some space", refusal)
            self.assertEqual(server.call(path)["version"], version)
            self.make_room()
            server.call(path + "/act", {"action": "wait", "if_version": version})

    @with_a_small_disk
    def test_a_redis_whose_disk_fills_comes_back_with_each_acknowledged_turn(self):
        with Redis(self.disk / "redis") as redis, Site(self.out, redis).serve() as server:
            path, version, refusal = self.play_until_refused(server)
            self.assertIn("Redis", refusal)
            redis.kill()
            self.make_room()
            redis.start()
            server.call(path + "/act", {"action": "wait", "if_version": version})

    def test_a_redis_out_of_memory_refuses_a_whole_import_and_can_be_backed_up(self):
        site = Site(self.scratch / "home", self.enterContext(Redis(self.scratch / "redis")))
        import_files(site, self.scratch)
        before = imported(site)
        site.redis.ask("config", "set", "maxmemory", 1)
        result = site.attempt("votes", "import", self.write("many.csv", many_votes(3000)))
        self.assertEqual(result.returncode, COULD_NOT_FINISH)
        self.assertIn("Raise its maxmemory", result.stderr)
        site.run("backup", self.scratch / "a.backup")
        copy = Site(self.scratch / "copy")
        copy.run("restore", self.scratch / "a.backup")
        self.assertEqual(imported(copy), before)

    @with_a_small_disk
    def test_a_backup_or_restore_that_does_not_fit_leaves_the_old_one(self):
        site, file = Site(self.scratch / "home"), self.disk / "a.backup"
        import_files(site, self.scratch)
        site.run("backup", file)
        small = Site(self.disk / "home")
        small.run("restore", file)
        site.run("votes", "import", self.write("many.csv", many_votes(3000)))
        site.run("backup", self.scratch / "big.backup")
        old, before = file.read_bytes(), imported(small)
        self.fill(leaving=100_000)
        self.assert_wants_space(site.attempt("backup", file))
        self.assert_wants_space(small.attempt("restore", self.scratch / "big.backup", "--replace"))
        self.make_room()
        self.assertEqual((file.read_bytes(), imported(small)), (old, before))
        self.assertEqual(list(self.disk.rglob(".draft-*")), [])

    @with_a_small_disk
    def test_a_scene_whose_cache_is_full_is_right_once_there_is_room(self):
        site, scene = Site(self.disk / "home"), ("scene", "prison cell", "--formats", "json,glb")
        self.fill(leaving=50_000)
        self.assert_wants_space(site.attempt(*scene, "--out", self.out))
        self.assertEqual(files_in(self.out), {})
        self.make_room()
        site.run(*scene, "--out", self.out)
        self.succeed(*scene, "--out", "elsewhere")
        self.assert_same_files(self.out, self.scratch / "elsewhere")

    @with_a_small_disk
    def test_a_batch_stops_and_resumes_to_the_same_catalog(self):
        batch = ("batch", self.write("rooms.csv", "prompt,seed\nprison cell,1-30\n"),
                 "--formats", "json", "--no-models", "--out")
        for leaving in (0, 150_000, 8192, 100_000):
            self.fill(leaving)
            self.assert_wants_space(diorama(*batch, self.disk / "catalog"))
        self.make_room()
        made = len(list(self.disk.rglob("scene.json")))
        self.assertGreater(made, 0)
        self.assertIn(f"{made} already there", self.succeed(*batch, self.disk / "catalog").stderr)
        self.succeed(*batch, self.out)
        self.assert_same_files(self.disk / "catalog", self.out)
