"""The built diorama command, and the scenes that tests share."""

import fcntl
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DIORAMA_BUILD", ROOT / "build"))
SHARED = Path(os.environ.get("DIORAMA_SHARED_SCENES", BUILD / "tests/end_to_end/shared"))
DIORAMA = BUILD / "bin/diorama"
# It stands in for another planner, under a cap on memory that no sanitizer fits in.
UNSANITIZED = Path(os.environ.get("DIORAMA_UNSANITIZED", DIORAMA))
# Seconds. Far above any command's time: past it, the command hangs.
PATIENCE = 300
SMALL_PICTURE = ("--picture-size", "160x90")


def environment(**changes):
    return {**os.environ, "DIORAMA_HOME": str(SHARED / "home"),
            **{name: str(value) for name, value in changes.items()}}


def diorama(*arguments, cwd=None, **changes):
    return subprocess.run([DIORAMA, *map(str, arguments)], env=environment(**changes), cwd=cwd,
                          capture_output=True, text=True, timeout=PATIENCE, check=False)


def shared_scene(place, seed=1):
    """The folder of a scene's JSON and GLB, which the first test to ask for it makes."""
    folder = SHARED / f"{place}-{seed}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "scene.json").exists():
            result = diorama("scene", place, "--seed", seed, "--formats", "json,glb",
                             "--out", folder)
            assert result.returncode == 0, result.stderr
    return folder


def shared_layouts(place, seeds):
    """The scenes of seeds 1 to `seeds`, which the first test to ask for them makes."""
    folder = SHARED / f"{place}-1-{seeds}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "out/index.html").exists():
            (folder / "place.csv").write_text(f"prompt\n{place}\n")
            result = diorama("batch", folder / "place.csv", "--seed", f"1-{seeds}", "--formats",
                             "json", "--no-models", "--out", folder / "out")
            assert result.returncode == 0, result.stderr
    scenes = [read_scene(path.parent) for path in sorted(folder.glob("out/*/scene.json"))]
    assert len(scenes) == seeds
    return scenes


def read_scene(folder):
    return json.loads((folder / "scene.json").read_text())


def files_in(folder):
    """Each file's bytes by its path in the folder, hidden ones too, but for the record of them."""
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file() and path.name != ".diorama-files"}


def reference(path):
    """A judge or a data set. The test is skipped without it."""
    folder = os.environ.get("DIORAMA_REFERENCE_DATA")
    if not folder:
        raise unittest.SkipTest(f"DIORAMA_REFERENCE_DATA is not set, so there is no {path}")
    return Path(folder) / path


def gltf_errors(*files):
    """The errors that Khronos' validator finds in the files."""
    if not (ROOT / "node_modules/gltf-validator").exists():
        raise unittest.SkipTest("gltf-validator is not installed: run scripts/install test")
    lines = subprocess.check_output(
        ["node", Path(__file__).with_name("validate_glb.mjs"), *files], text=True).splitlines()
    assert len(lines) == len(files)
    return [(report["file"], error) for report in map(json.loads, lines)
            for error in report["errors"]]


class ProductTest(unittest.TestCase):
    """A test with a scratch folder, in which `out` does not exist yet."""

    maxDiff = 4000

    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.scratch / "out"

    def write(self, name, content):
        path = self.scratch / name
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
        return path

    def succeed(self, *arguments, **changes):
        result = diorama(*arguments, cwd=self.scratch, **changes)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def layout(self, prompt, *arguments):
        self.succeed("scene", prompt, "--formats", "json", "--out", self.out, *arguments)
        return read_scene(self.out)

    def refuse(self, status, words, *arguments, **changes):
        """The command ends with this status and one line that has `words`, and writes nothing."""
        before = sorted(self.scratch.rglob("*"))
        result = diorama(*arguments, cwd=self.scratch, **changes)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(words, result.stderr)
        self.assertEqual(result.stdout, "")
        self.assertEqual(sorted(self.scratch.rglob("*")), before)

    def assert_same_files(self, first, second):
        first, second = files_in(first), files_in(second)
        self.assertEqual(sorted(first), sorted(second))
        self.assertEqual([name for name in first if first[name] != second[name]], [])
