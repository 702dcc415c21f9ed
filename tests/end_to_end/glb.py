"""The nodes of one of our GLBs, which are all at the root."""

import json
import struct
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

COMPONENTS = {5123: "<u2", 5125: "<u4", 5126: "<f4"}


@dataclass
class Node:
    extras: dict
    position: np.ndarray
    triangles: np.ndarray  # In the room: (triangle, corner, axis).
    light: dict | None

    @property
    def kind(self):
        return self.extras["kind"]

    def bounds(self):
        return self.triangles.min((0, 1)), self.triangles.max((0, 1))


def read_nodes(path):
    data = path.read_bytes()
    length = struct.unpack_from("<I", data, 12)[0]
    gltf, buffer = json.loads(data[20:20 + length]), data[28 + length:]

    def values(index, width):
        accessor = gltf["accessors"][index]
        offset = gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        return np.frombuffer(buffer, COMPONENTS[accessor["componentType"]],
                             accessor["count"] * width, offset).reshape(-1, 3)

    def read(node):
        position = np.array(node.get("translation", [0, 0, 0]))
        parts = gltf["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []
        local = np.concatenate([np.zeros((0, 3, 3)), *(
            values(part["attributes"]["POSITION"], 3)[values(part["indices"], 1)]
            for part in parts)])
        turn = Rotation.from_quat(node.get("rotation", [0, 0, 0, 1])).as_matrix()
        light = node.get("extensions", {}).get("KHR_lights_punctual")
        return Node(node["extras"], position,
                    local * node.get("scale", [1, 1, 1]) @ turn.T + position,
                    light and gltf["extensions"]["KHR_lights_punctual"]["lights"][light["light"]])

    return list(map(read, gltf["nodes"]))
