"""A damaged cache heals. Damage to what cannot be made again is reported, with its cure."""

import shutil

from belongings import import_files, imported
from product import SMALL_PICTURE, ProductTest, files_in
from sites import Redis, Site

SCENE = ("scene", "snug", "--libraries", "mine,recipes", *SMALL_PICTURE, "--out")


def emptied(data):
    return b""


def halved(data):
    return data[:len(data) // 2]


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1:]


def damage(files, how=flipped):
    files = [file for file in files if file.is_file()]
    assert files
    for file in files:
        file.write_bytes(how(file.read_bytes()))


def cached_blobs(site):
    return site.home.glob("blobs/??/*")


class Damage(ProductTest):
    def setUp(self):
        super().setUp()
        self.site = Site(self.scratch / "home")
        import_files(self.site, self.scratch)
        self.backup = self.scratch / "a.backup"

    def assert_same_scene(self, site, *flags):
        shutil.rmtree(self.scratch / "again", ignore_errors=True)
        site.run(*SCENE, self.scratch / "again", *flags)
        self.assert_same_files(self.out, self.scratch / "again")

    def assert_says(self, words, result):
        self.assertEqual(result.returncode, 3, result.stderr)
        self.assertIn(words, result.stderr)

    def test_a_command_makes_damaged_caches_again(self):
        self.site.run(*SCENE, self.out)
        tables = files_in(self.site.home / "knowledge")
        for how in (emptied, halved, flipped):
            damage(cached_blobs(self.site), how)
            self.assert_same_scene(self.site)
            for folder in ("cache", "knowledge"):
                damage((self.site.home / folder).rglob("*"), how)
            self.assert_same_scene(self.site)
            self.assertEqual(files_in(self.site.home / "knowledge"), tables)

    def test_a_server_makes_damaged_results_again(self):
        with self.site.serve() as server:
            self.site.run(*SCENE, self.out, "--server", server.grpc)
        damage(cached_blobs(self.site))
        with self.site.serve() as server:
            self.assert_same_scene(self.site, "--server", server.grpc)

    def test_a_cluster_makes_damaged_blobs_again(self):
        redis = self.enterContext(Redis(self.scratch / "redis"))
        self.site.run("backup", self.backup)
        site = Site(self.scratch / "replica", redis)
        site.run("restore", self.backup)
        with site.serve() as server:
            site.run(*SCENE, self.out, "--server", server.grpc)
        for blob in redis.ask("zrange", "diorama:1:blob-order", 0, -1).split():
            redis.ask("setrange", f"diorama:1:blob:{blob}", 20, "damage")
        damage(cached_blobs(site))
        with site.serve() as server:
            self.assert_same_scene(site, "--server", server.grpc)

    def test_a_damaged_store_is_reported_and_a_backup_replaces_it(self):
        before = imported(self.site)
        self.site.run("backup", self.backup)
        store = self.site.home / "store.sqlite"
        for how in (halved, lambda data: data[:4096] + bytes(len(data) - 4096), bytes.swapcase):
            damage([store], how)
            for command in (("votes", "export"), ("backup", self.backup), (*SCENE, self.out)):
                self.assert_says("move it away, and run `diorama restore`",
                                 self.site.attempt(*command))
            store.rename(self.scratch / "damaged")
            self.site.run("restore", self.backup)
            self.assertEqual(imported(self.site), before)

    def test_each_damaged_kept_blob_is_reported_and_can_be_restored(self):
        self.site.run(*SCENE, self.out)
        self.site.run("backup", self.backup)
        for blob in sorted(self.site.home.glob("blobs/kept/*")):
            damage([blob])
            for folder in ("cache", "knowledge"):
                shutil.rmtree(self.site.home / folder, ignore_errors=True)
            result = self.site.attempt(*SCENE, self.scratch / "other")
            if result.returncode == 0:  # A model's original file, which no scene reads.
                self.assert_same_files(self.out, self.scratch / "other")
                result = self.site.attempt("assets", "export", "mine", "--out", self.scratch / "x")
                self.assertFalse((self.scratch / "x").exists())
            self.assert_says(" again", result)
            self.assert_says("back up to a new file", self.site.attempt("backup", self.backup))
            self.assert_says(blob.name, self.site.attempt("backup", self.scratch / blob.name))
            self.site.run("restore", self.backup, "--replace")
        self.assert_same_scene(self.site)

    def test_adding_files_again_heals_their_blobs(self):
        self.site.run(*SCENE, self.out)
        damage(self.site.home.glob("blobs/kept/*"))
        shutil.rmtree(self.site.home / "knowledge")
        self.site.run("knowledge", "clear")
        import_files(self.site, self.scratch)
        self.site.run("backup", self.backup)
        self.assert_same_scene(self.site)

    def test_a_batch_makes_again_what_a_power_cut_left_empty(self):
        batch = ("batch", self.write("rooms.csv", "prompt,seed\nsnug,1-3\n"), "--formats", "json",
                 "--libraries", "mine", "--out")
        self.site.run(*batch, self.out)
        shutil.copytree(self.out, catalog := self.scratch / "catalog")
        damage([catalog / "snug-2/scene.json", catalog / "index.html"], emptied)
        with (catalog / "manifest.jsonl").open("ab") as manifest:
            manifest.write(bytes(100))
        self.assertIn("2 already there", self.site.attempt(*batch, catalog).stderr)
        self.assert_same_files(self.out, catalog)
        damage([catalog / "manifest.jsonl"], lambda data: data.replace(b"{", b"[", 1))
        self.assertRegex(self.site.attempt(*batch, catalog).stderr, "jsonl:1: .* remove that line")
