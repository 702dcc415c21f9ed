"""A process that dies in the middle of a write loses nothing that was acknowledged."""

import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from belongings import SNUG, STORY, import_files, imported
from full_disk_test import many_votes
from product import DIORAMA, PATIENCE, ProductTest, environment, files_in, shared_scene
from sites import Redis, Refusal, Site, eventually

# Bytes into a file. The first is past SQLite's index of its log, which is no data.
CUTS = (33_000, 60_001, 120_000)


class Kills(ProductTest):
    def cut(self, size, *arguments, **changes):
        """The kernel kills the command once it has written `size` bytes of one file."""
        result = subprocess.run(["prlimit", f"--fsize={size}", "--core=0", DIORAMA, *arguments],
                                env=environment(**changes), capture_output=True, timeout=PATIENCE)
        self.assertEqual(result.returncode, -signal.SIGXFSZ, result.stderr)

    def test_an_import_backup_or_restore_that_is_cut_off_never_happened(self):
        site, large = Site(self.scratch / "home"), Site(self.scratch / "large")
        import_files(site, self.scratch)
        before = imported(site)
        votes = ("votes", "import", self.write("many.csv", many_votes(3000)))
        edges = ("knowledge", "import", self.write("more.csv", "relation,start,end\n" + "".join(
            f"AtLocation,thing{number},den\n" for number in range(5000))))
        large.run(*votes)
        large.run("backup", file := self.scratch / "a.backup")
        backup = file.read_bytes()
        for size in CUTS:
            for command in (votes, edges, ("restore", file, "--replace")):
                self.cut(size, *command, **site.variables)
            self.cut(size, "backup", file, **large.variables)
            self.assertEqual(imported(site), before)
        self.assertEqual(file.read_bytes(), backup)
        site.run(*votes)
        site.run(*edges)
        self.assertEqual(imported(site)["edges"], ["5002"])

    def test_a_scene_that_is_cut_off_leaves_the_older_one_and_a_sound_cache(self):
        site = Site(self.scratch / "home")
        scene = ("scene", "prison cell", "--formats", "json,glb", "--overwrite", "--out", self.out)
        expected = files_in(shared_scene("prison cell"))
        self.out.mkdir()
        (self.out / "scene.json").write_text("older")
        # In a model's blob, and then in the GLB, after scene.json was drafted.
        for size in (CUTS[0], len(expected["scene.glb"]) - 1):
            self.cut(size, *scene, **site.variables)
            self.assertEqual([file.read_text() for file in self.out.glob("scene.*")], ["older"])
        site.run(*scene)
        for name in ("scene.json", "scene.glb"):
            self.assertTrue((self.out / name).read_bytes() == expected[name], name)

    def check_kills(self, site, kill):
        """Turns and jobs are written without a pause, and `kill` comes in the midst of them."""
        server = self.enterContext(site.serve())
        path = "sessions/" + server.call("sessions", {"story": STORY})["session"]["id"]
        versions, jobs = [], []

        def repeat(write):
            try:
                while True:
                    write()
            except (OSError, ValueError, Refusal, HTTPException):
                return

        def act():
            versions.append(server.call(path + "/act", {"action": "wait"})["session"]["version"])

        def submit():
            jobs.append(server.call("jobs", {"request": {"scene": SNUG}})["id"])

        for _ in range(3):
            enough = len(versions) + 5, len(jobs) + 5
            with ThreadPoolExecutor() as pool:
                for write in (act, submit):
                    pool.submit(repeat, write)
                try:
                    eventually(lambda: len(versions) >= enough[0] and len(jobs) >= enough[1])
                finally:
                    kill(server)
            server = self.enterContext(site.serve("--failure-timeout", "1"))
            self.assertIn(server.call(path)["version"] - versions[-1], (0, 1))
            versions.append(server.call(path)["version"])
        self.assertEqual({server.await_job(job)["state"] for job in jobs}, {"DONE"})

    def test_a_killed_server_keeps_every_turn_and_job(self):
        site = Site(self.scratch / "home")
        import_files(site, self.scratch)
        self.check_kills(site, lambda server: server.kill())

    def test_a_killed_redis_keeps_every_turn_and_job(self):
        site = Site(self.scratch / "home", self.enterContext(Redis(self.scratch / "redis")))
        import_files(site, self.scratch)

        def kill(server):
            site.redis.kill()
            server.kill()
            site.redis.start()

        self.check_kills(site, kill)
