"""Writes releases/VERSION/ with the built programs. See scripts/record-release."""

import gzip
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from belongings import import_files, imported, served, use, write_files
from interface import describe_names, descriptors, shown_methods
from product import diorama
from samples import BATCH, RELEASES
from sites import Redis, Site, eventually

# What would expire must still be there for every later release: 2200, in milliseconds.
DISTANT_FUTURE = 7_258_118_400_000
QUICK_GAMES = [f"--game-{phase}=0.1" for phase in ("wait", "intro", "reveal", "coins")]
STAGING = {"format": 1, "places": [{"names": ["top"], "terrain": "sand"}]}


def play_heartesp(server):
    """A whole game leaves a recording and a place on the leaderboard."""
    joined = server.call("heartesp/games", {"alone": True, "place": "bedroom"})
    game = "heartesp/games/" + joined["game"]

    def is_over():
        view = server.call(game)
        if view["phase"] == "QUESTION" and not view["rounds"][-1]["your_label"]:
            server.call(game + "/answers", {"round": len(view["rounds"]) - 1, "label": "next_to"})
        return view["phase"] == "OVER"

    eventually(is_over)


def record_files(site, folder):
    files = write_files(folder / "files")
    (files / "rooms.csv").write_text("prompt,seed\nsnug,1\nxyzzyq,1\n")
    (files / "staging.json").write_text(json.dumps(STAGING) + "\n")
    site.run("scene", "snug", "--libraries", "mine", "--formats", "json", "--out", folder)
    site.run("world", files / "domain.pddl", files / "problem.pddl", "--libraries", "mine",
             "--staging", files / "staging.json", "--formats", "json", "--out", folder)
    # From there, so that no path of this machine is recorded.
    diorama("batch", "rooms.csv", *BATCH, "--out", "../catalog", cwd=files, **site.variables)
    (folder / "catalog/index.html").unlink()


def record_stores(site, folder, scratch):
    with site.serve(*QUICK_GAMES) as server:
        keys = use(server)
        play_heartesp(server)
        saved = server.call(f"sessions/{keys['session']}/save")
        expected = {"keys": keys, "imported": imported(site), "served": served(server, keys)}
    for name, content in (("expected.json", expected), ("saved-session.json", saved)):
        (folder / name).write_text(json.dumps(content, indent=1) + "\n")

    with closing(sqlite3.connect(site.home / "store.sqlite", isolation_level=None)) as store:
        store.execute("UPDATE keys SET expires = ? WHERE expires > 0", [DISTANT_FUTURE])
        store.execute("VACUUM")
    shutil.copytree(site.home / "blobs/kept", folder / "home/blobs/kept")
    shutil.copy(site.home / "store.sqlite", folder / "home")
    site.run("backup", folder / "diorama.backup")
    with Redis(folder / "redis", "--appendonly", "no") as redis:
        Site(scratch / "replica", redis).run("restore", folder / "diorama.backup")
        redis.ask("save")


def main():
    version = diorama("--version").stdout.split()[-1]
    with tempfile.TemporaryDirectory() as name:
        scratch, folder = Path(name), Path(name) / version
        site = Site(scratch / "home")
        import_files(site, scratch)
        record_files(site, folder)
        record_stores(site, folder, scratch)
        (folder / "descriptors.binpb").write_bytes(descriptors())
        for kind, lines in (("names", describe_names()), ("methods", shown_methods(descriptors()))):
            (folder / f"{kind}.txt").write_text("".join(line + "\n" for line in lines))
        for path in ("home/store.sqlite", "diorama.backup", "redis/dump.rdb", "world.json"):
            file = folder / path
            Path(f"{file}.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))
            file.unlink()
        shutil.rmtree(RELEASES / version, ignore_errors=True)
        shutil.copytree(folder, RELEASES / version)
    print(f"recorded {RELEASES / version}")


if __name__ == "__main__":
    main()
