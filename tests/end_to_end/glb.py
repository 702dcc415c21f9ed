"""The nodes of one of our GLBs. All are at the root, but for the leaves of what opens."""

import json
import struct
from dataclasses import dataclass, field

import numpy as np
from scipy.spatial.transform import Rotation

COMPONENTS = {5123: "<u2", 5125: "<u4", 5126: "<f4"}


@dataclass
class Leaf:
    extras: dict
    animation: str | None
    poses: list  # Its triangles in the room at each key, from shut to open.


@dataclass
class Node:
    extras: dict
    position: np.ndarray
    triangles: np.ndarray  # In the room: (triangle, corner, axis).
    light: dict | None
    name: str = ""
    leaves: list = field(default_factory=list)  # `triangles` ends with theirs, shut.

    @property
    def kind(self):
        return self.extras["kind"]

    def bounds(self):
        return self.triangles.min((0, 1)), self.triangles.max((0, 1))


def read_nodes(path):
    data = path.read_bytes()
    length = struct.unpack_from("<I", data, 12)[0]
    gltf, buffer = json.loads(data[20:20 + length]), data[28 + length:]

    def values(index, width, columns=3):
        accessor = gltf["accessors"][index]
        offset = gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        return np.frombuffer(buffer, COMPONENTS[accessor["componentType"]],
                             accessor["count"] * width, offset).reshape(-1, columns)

    def triangles_of(node):
        parts = gltf["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []
        return np.concatenate([np.zeros((0, 3, 3)), *(
            values(part["attributes"]["POSITION"], 3)[values(part["indices"], 1)]
            for part in parts)])

    def placed(triangles, node):
        turn = Rotation.from_quat(node.get("rotation", [0, 0, 0, 1])).as_matrix()
        return triangles * node.get("scale", [1, 1, 1]) @ turn.T + node.get("translation", 0)

    tracks = {}
    for animation in gltf.get("animations", []):
        for channel in animation["channels"]:
            target = channel["target"]
            width = 4 if target["path"] == "rotation" else 3
            keys = values(animation["samplers"][channel["sampler"]]["output"], width, width)
            tracks.setdefault(target["node"], (animation["name"], {}))[1][target["path"]] = keys

    def read_leaf(index, parent):
        node = gltf["nodes"][index]
        name, paths = tracks.get(index, (None, {}))
        keys = [dict(zip(paths, key)) for key in zip(*(it.tolist() for it in paths.values()))]
        own = triangles_of(node)
        return Leaf(node.get("extras", {}), name,
                    [placed(placed(own, node | key), parent) for key in keys or [{}]])

    def read(node):
        leaves = [read_leaf(child, node) for child in node.get("children", [])]
        light = node.get("extensions", {}).get("KHR_lights_punctual")
        return Node(node["extras"], np.array(node.get("translation", [0, 0, 0])),
                    np.concatenate([placed(triangles_of(node), node),
                                    *(leaf.poses[0] for leaf in leaves)]),
                    light and gltf["extensions"]["KHR_lights_punctual"]["lights"][light["light"]],
                    node["name"], leaves)

    return [read(gltf["nodes"][index]) for index in gltf["scenes"][0].get("nodes", [])]
