"""Scenes, GLBs, worlds and plans keep the hashes in hashes.json.

A change that is meant to alter them records them anew, and its commit says why:

    DIORAMA_RECORD_HASHES=1 ctest --test-dir build -R '^hashes'
"""

import hashlib
import json
import os
from pathlib import Path

from product import ROOT, ProductTest

RECORD = Path(__file__).with_name("hashes.json")
SCENES = {
    "kitchen": ["kitchen"],
    "classroom": ["classroom", "--seed", 2],
    "wishes": ["a 6 x 5 m tavern with a rug under each table and no plants", "--seed", 3],
    "paper": ["bedroom", "--algorithm", "paper"],
    "engine": ["office", "--engine", "navmesh,colliders,spawns,lights"],
    "outline": ["living room", "--room", "room.json"],
}
L_SHAPE = {"outline": [{"x": x, "z": z}
                       for x, z in ((0, 0), (7, 0), (7, 3), (4, 3), (4, 6), (0, 6))]}


def said(value):
    """Without what is empty, so that a new field that nothing sets changes no hash."""
    if isinstance(value, list):
        return [said(item) for item in value]
    if isinstance(value, dict):
        return {key: said(item) for key, item in value.items() if item and key != "versions"}
    return value


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


class Hashes(ProductTest):
    def written(self, name, stem, *arguments):
        self.succeed(*arguments, "--out", name, "--formats", "json,glb")
        path = self.scratch / name / stem
        layout = said(json.loads(path.with_suffix(".json").read_text()))
        return {f"{name}/{stem}.json": digest(json.dumps(layout, sort_keys=True).encode()),
                f"{name}/{stem}.glb": digest(path.with_suffix(".glb").read_bytes())}

    def test_scenes_worlds_and_plans_are_the_recorded_ones(self):
        self.write("room.json", L_SHAPE)
        hashes = {}
        for name, arguments in SCENES.items():
            hashes |= self.written(name, "scene", "scene", *arguments)
        for domain in sorted((ROOT / "data/stories").glob("*/domain.pddl")):
            story, files = domain.parent.name, (domain, domain.with_name("prob01.pddl"))
            hashes |= self.written(story, "world", "world", *files)
            hashes[f"{story}/plan"] = digest(self.succeed("plan", *files).stdout.encode())
        if os.environ.get("DIORAMA_RECORD_HASHES"):
            RECORD.write_text(json.dumps(hashes, indent=1) + "\n")
        self.assertEqual(hashes, json.loads(RECORD.read_text()))
