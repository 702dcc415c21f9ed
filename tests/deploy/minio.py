"""A real S3 server, with the bucket "scenes"."""

import subprocess
from urllib.parse import quote
from xml.etree import ElementTree

from live_cluster import Program, eventually
from tools import tool

USER, PASSWORD = "the-access-key", "the-secret-key"
CREDENTIALS = f"[default]\naws_access_key_id = {USER}\naws_secret_access_key = {PASSWORD}\n"


class Minio:
    def __init__(self, test, host, port):
        self.url = f"http://{host}:{port}/scenes"
        server = Program(
            [tool("minio"), "server", test.scratch / "minio", f"--address={host}:{port}"],
            test.scratch / "minio.log",
            {"HOME": str(test.scratch), "MINIO_ROOT_USER": USER, "MINIO_ROOT_PASSWORD": PASSWORD,
             "MINIO_BROWSER": "off", "MINIO_UPDATE": "off"})
        test.addCleanup(server.stop)

        def has_bucket():
            assert server.process.poll() is None, server.log()
            return self.curl("", "--request", "PUT") is not None

        eventually(has_bucket)

    def curl(self, path, *flags):
        """The reply, or None for a failure."""
        result = subprocess.run(
            ["curl", "--silent", "--fail", "--noproxy", "*", "--aws-sigv4", "aws:amz:us-east-1:s3",
             "--user", f"{USER}:{PASSWORD}", "--header", "x-amz-content-sha256: UNSIGNED-PAYLOAD",
             *flags, self.url + path], capture_output=True, check=False)
        return result.stdout if result.returncode == 0 else None

    def read(self, name):
        return self.curl("/" + quote(name))

    def type_of(self, name):
        return self.curl("/" + quote(name), "--output", "/dev/null",
                         "--write-out", "%{content_type}").decode()

    def names(self, folder):
        listing = ElementTree.fromstring(self.curl(f"?list-type=2&prefix={folder}%2F"))
        return [key.text.removeprefix(folder + "/") for key in listing.findall(".//{*}Key")]
