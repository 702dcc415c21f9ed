"""A backup to and from a cluster whose blobs are in a real S3 server."""

from belongings import import_files, imported
from minio import CREDENTIALS, Minio
from ports import reserve_port
from product import ProductTest, files_in
from sites import Redis, Site


class BucketBackup(ProductTest):
    def test_kept_blobs_go_into_a_bucket_and_come_out_again(self):
        bucket, file = Minio(self, "127.0.0.1", reserve_port()), self.scratch / "a.backup"
        first, last = Site(self.scratch / "first"), Site(self.scratch / "last")
        cluster = Site(self.scratch / "replica", self.enterContext(Redis(self.scratch / "redis")),
                       DIORAMA_BUCKET=bucket.url + "/team/a",
                       DIORAMA_BUCKET_KEYS_FILE=self.write("credentials", CREDENTIALS))
        import_files(first, self.scratch)
        for source, target in ((first, cluster), (cluster, last)):
            source.run("backup", file)
            target.run("restore", file)
            self.assertEqual(imported(target), imported(first))
        kept = files_in(first.home / "blobs/kept")
        self.assertCountEqual(bucket.names("team"), [f"a/v1/kept/{name}" for name in kept])
        self.assertEqual(files_in(last.home / "blobs/kept"), kept)
