"""diorama batch --out URL, into a real S3 server."""

import json
import subprocess

from live_cluster import eventually
from minio import CREDENTIALS, Minio
from ports import reserve_port
from product import DIORAMA, ProductTest, diorama, environment, files_in

LAYOUTS = ("--formats", "json", "--no-models")


class BucketCatalog(ProductTest):
    def setUp(self):
        super().setUp()
        self.bucket = Minio(self, "127.0.0.1", reserve_port())
        self.keys = ("--bucket-keys-file", self.write("credentials", CREDENTIALS))
        self.target = ("--out", f"{self.bucket.url}/rooms", *self.keys)

    def files(self):
        return {name: self.bucket.read(f"rooms/{name}") for name in self.bucket.names("rooms")}

    def test_it_holds_what_a_folder_would_also_after_a_row_has_changed(self):
        for rows, flags in (("a+b é&,1\n", ("--formats", "json,glb")), ("a+b é&,2\n", LAYOUTS)):
            self.write("rooms.csv", f"prompt,id,seed\nprison cell,kept,1\nprison cell,{rows}")
            self.succeed("batch", "rooms.csv", *flags, *self.target)
            self.succeed("batch", "rooms.csv", *flags, "--out", self.out)
            self.assertEqual(self.files(), files_in(self.out))
        self.assertNotIn("a+b é&/scene.glb", self.files())
        self.assertEqual(self.bucket.type_of("rooms/index.html"), "text/html; charset=utf-8")
        self.assertEqual(self.bucket.type_of("rooms/kept/scene.glb"), "model/gltf-binary")

        wrong_keys = self.write("wrong", CREDENTIALS.replace("the-secret", "another"))
        for target, words in (
                (("--out", f"{self.bucket.url}-typo", *self.keys), "NoSuchBucket; check --out"),
                (("--out", self.bucket.url, "--bucket-keys-file", wrong_keys), "keys-file"),
                (("--out", "s3://scenes"), "--out needs the form https://")):
            result = diorama("batch", "rooms.csv", *target, cwd=self.scratch)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn(words, result.stderr)

    def test_a_killed_run_is_taken_up_where_its_journal_ends(self):
        many = self.write("many.csv", "prompt,seed\nprison cell,1-5000\n")
        with subprocess.Popen([DIORAMA, "batch", many, *LAYOUTS, *self.target, "--threads=1"],
                              env=environment()) as process:
            self.addCleanup(process.kill)
            eventually(lambda: self.bucket.read("rooms/.journal/1.jsonl"))
            second = diorama("batch", many, *LAYOUTS, *self.target)
            self.assertEqual(second.returncode, 3)
            self.assertIn("another batch is writing here", second.stderr)
            process.kill()
        few = self.write("few.csv", "prompt,seed\nprison cell,1\nprison cell,6000\n")
        self.assertRegex(self.succeed("batch", few, *LAYOUTS, *self.target).stderr,
                         r"1 made in .*, 1 already there")
        names = self.bucket.names("rooms")
        self.assertEqual([name for name in names if name.startswith(".")], [])
        for line in self.bucket.read("rooms/manifest.jsonl").splitlines():
            self.assertLessEqual(set(json.loads(line)["files"]), set(names))
