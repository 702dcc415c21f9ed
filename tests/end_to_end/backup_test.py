"""`diorama backup` and `diorama restore`, for a home folder and for a cluster."""

import stat
from concurrent.futures import ThreadPoolExecutor

from belongings import STORY, import_files, imported, served, use
from product import ProductTest, files_in
from sites import Redis, Site

VOTES = "place,subject,object,worker,label\n"


class Backups(ProductTest):
    def setUp(self):
        super().setUp()
        self.file = self.scratch / "a.backup"

    def site(self, name, cluster=False):
        redis = self.enterContext(Redis(self.scratch / f"{name}-redis")) if cluster else None
        return Site(self.scratch / name, redis)

    def backed_up_home(self):
        site = self.site("home")
        import_files(site, self.scratch)
        site.run("backup", self.file)
        return site

    def test_everything_moves_from_a_home_to_a_cluster_to_another_and_back(self):
        site = self.site("first")
        import_files(site, self.scratch)
        with site.serve() as server:
            keys = use(server)
            before = imported(site), served(server, keys)
            site.run("backup", self.file)
        self.assertEqual([len(found) for found in before[0].values()], [6, 1, 1, 1])
        self.assertEqual([prefab for _, prefab in before[1]["models"]], ["Props/Bed", ""])
        self.assertEqual(before[1]["ends"], ["DONE", "FAILED"])
        for name, cluster in (("second", True), ("third", True), ("last", False)):
            site = self.site(name, cluster)
            site.run("restore", self.file)
            with site.serve() as server:
                self.assertEqual((imported(site), served(server, keys)), before, name)
                site.run("backup", self.file)
        site.run("votes", "import", self.write("more.csv", VOTES + "".join(
            f"prison cell,toilet,wall,{worker},next_to\n" for worker in "abcde")))
        with site.serve("--failure-timeout", "1") as server:
            self.assertEqual(server.await_job(keys["waiting"])["state"], "DONE")

    def test_pictures_come_back_and_replace_others_only_when_told_to(self):
        pictures = {"gong.png": b"one", "old/Spinning wheel.JPG": b"two"}
        site, copy = self.site("home"), self.site("copy")
        for name, data in (pictures | {".cache/gong.png": b"", "notes.txt": b""}).items():
            (site.home / "pictures" / name).parent.mkdir(parents=True, exist_ok=True)
            (site.home / "pictures" / name).write_bytes(data)
        site.run("backup", self.file)
        copy.run("restore", self.file)
        self.assertEqual(files_in(copy.home / "pictures"), pictures)

        elsewhere = Site(self.scratch / "elsewhere", DIORAMA_PICTURES=self.out)
        self.out.mkdir()
        (self.out / "gong.png").write_bytes(b"mine")
        self.assertIn("gong.png differs", elsewhere.attempt("restore", self.file).stderr)
        self.assertEqual(files_in(self.out), {"gong.png": b"mine"})
        elsewhere.run("restore", self.file, "--replace")
        self.assertEqual(files_in(self.out), pictures)

    def test_a_backup_of_a_busy_server_is_of_one_moment(self):
        for name, cluster in (("home", False), ("cluster", True)):
            site, copy = self.site(name, cluster), self.site(name + "-copy")
            with site.serve() as server, ThreadPoolExecutor() as pool:
                path = "sessions/" + server.call("sessions", {"story": STORY})["session"]["id"]
                backup = pool.submit(site.run, "backup", self.file)
                while not backup.done():
                    server.call(path + "/act", {"action": "wait"})
                backup.result()
            copy.run("restore", self.file)
            with copy.serve() as server:
                version = server.call(path)["version"]
                turns = server.call(f"{path}/turns?after_version={version - 1}")["turns"]
                self.assertEqual([turn["version"] for turn in turns], [version])

    def test_a_restore_replaces_a_store_only_when_told_to(self):
        before = imported(self.backed_up_home())
        for name, cluster in (("other", False), ("cluster", True)):
            site = self.site(name, cluster)
            site.run("votes", "import", self.write("one.csv", VOTES + "den,a,b,ann,under\n"))
            self.assertIn("--replace", site.attempt("restore", self.file).stderr)
            self.assertIn("den,a,b", site.run("votes", "export"))
            site.run("restore", self.file, "--replace")
            self.assertEqual(imported(site), before)

    def test_a_backup_that_is_not_whole_restores_nothing(self):
        site = self.backed_up_home()
        whole = self.file.read_bytes()
        self.assertIn("is whole", site.attempt("restore", self.file, "--check").stderr)
        before = imported(site)
        for damaged, words in ((whole[:-1], "cut off"), (whole[:len(whole) // 2], "cut off"),
                               (whole.replace(b"Props/Bed", b"Props/Red"), "damaged"),
                               (whole + b"\n", "damaged"), (b"", "is not a backup")):
            self.file.write_bytes(damaged)
            for flag in ("--check", "--replace"):
                self.refuse(2, words, "restore", self.file, flag, **site.variables)
        self.assertEqual(imported(site), before)

    def test_a_backup_is_private_and_replaces_nothing_of_worth(self):
        site = self.backed_up_home()
        whole = self.file.read_bytes()
        self.assertEqual(stat.S_IMODE(self.file.stat().st_mode), 0o600)
        self.refuse(2, "is no backup", "backup", "votes.csv", **site.variables)
        self.refuse(1, "nothing to back up", "backup", self.file, DIORAMA_HOME=self.out)
        self.assertEqual(self.file.read_bytes(), whole)
