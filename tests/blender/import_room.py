"""Runs inside Blender: imports FOLDER/scene.glb, and compares it with FOLDER/scene.json."""

import json
import math
import sys
from collections import Counter, defaultdict
from pathlib import Path

import bpy
import numpy

# Metres and radians.
TOLERANCE = 0.005

folder = Path(sys.argv[sys.argv.index("--") + 1])
scene = json.loads((folder / "scene.json").read_text())

numpy.bool = bool  # Debian 12's importer is older than its NumPy.
bpy.ops.wm.read_factory_settings(use_empty=True)
assert bpy.ops.import_scene.gltf(filepath=str(folder / "scene.glb")) == {"FINISHED"}
bpy.context.view_layer.update()

marked = [node for node in bpy.data.objects if "kind" in node]
things = {node["id"]: node for node in marked if node["kind"] == "object"}
assert sorted(things) == sorted(thing["id"] for thing in scene["placements"])

meshes_of = defaultdict(set)
for placement in scene["placements"]:
    node, at, size = things[placement["id"]], placement["position"], placement["size"]
    # Blender's +Z is up, and its -Y is glTF's +Z.
    numpy.testing.assert_allclose(node.matrix_world.translation, [at["x"], -at["z"], at["y"]],
                                  atol=TOLERANCE, err_msg=node.name)
    numpy.testing.assert_allclose(node.dimensions, [size["width"], size["depth"], size["height"]],
                                  atol=TOLERANCE, err_msg=node.name)
    turn = node.matrix_world.to_euler().z - math.radians(placement["yaw"])
    assert abs(math.remainder(turn, math.tau)) < TOLERANCE, node.name
    assert (node["category"], node["support"]) == (placement["category"], placement["support"])
    assert all(slot.material for slot in node.material_slots), node.name
    meshes_of[placement["model"]].add(node.data.name)
assert all(len(meshes) == 1 for meshes in meshes_of.values()), "a repeated model shares no mesh"

kinds = Counter(node["kind"] for node in marked)
assert kinds["navmesh"] == 1 and "ceiling_1" in bpy.data.objects, kinds
assert all(kinds[kind] for kind in ("floor", "wall", "door", "collider", "spawn", "light")), kinds
assert sum(node.type == "LIGHT" and node.data.energy > 0
           for node in bpy.data.objects) == kinds["light"]
assert bpy.data.images and all(min(image.size) > 0 for image in bpy.data.images)
print(f"imported by Blender {bpy.app.version_string}: {len(bpy.data.images)} textures,",
      ", ".join(f"{count} {kind}" for kind, count in kinds.most_common()))
