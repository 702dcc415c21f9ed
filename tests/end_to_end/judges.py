"""The independent judges of a scene's triangles."""

import json
import subprocess

import numpy as np
from glb import read_nodes
from product import reference


def is_level_room(glb):
    nodes = read_nodes(glb)
    floors = [node.triangles for node in nodes if node.kind == "floor"]
    if len(floors) != 1 or any(node.kind in ("stairs", "roof", "terrain") for node in nodes):
        return False
    a, b, c = floors[0].transpose(1, 0, 2)
    facing_up = np.cross(b - a, c - a)[:, 1] > 1e-6
    return np.allclose(floors[0][facing_up, :, 1], 0, atol=0.01)


def judge(*folders):
    """The report on each folder's GLB, with only the kinds of fault that it has.

    check-scene judges a level room, and check-site anything else.
    """
    files = [folder / "scene.glb" for folder in folders]
    tools = {file: "check-scene" if is_level_room(file) else "check-site" for file in files}
    reports = {}
    for tool in set(tools.values()):
        share = [file for file in tools if tools[file] == tool]
        result = subprocess.run([reference(f"tools/{tool}"), "--json", *share],
                                capture_output=True, text=True, check=False)
        lines = result.stdout.splitlines()
        assert len(lines) == len(share), result.stderr
        reports.update(zip(share, map(json.loads, lines)))
    for report in reports.values():
        report["faults"] = {kind: texts for kind, texts in report["faults"].items() if texts}
    return [reports[file] for file in files]
