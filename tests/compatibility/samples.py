"""The samples of stored formats that each release left."""

import gzip
import shutil
from pathlib import Path

RELEASES = Path(__file__).with_name("releases")
BATCH = ("--formats", "json", "--no-models", "--libraries", "mine")


def releases():
    found = sorted(RELEASES.iterdir())
    assert found, "run scripts/record-release"
    return found


def unpack(release, folder):
    """A copy to work on, since opening a store writes to it."""
    copy = shutil.copytree(release, folder / release.name)
    for packed in list(copy.rglob("*.gz")):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()
    return copy
