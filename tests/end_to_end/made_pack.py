"""A small pack as an artist might ship it: at twice real size, facing -Z, in two formats."""

import base64
import json
import struct

SCALE = 2
FACES = ("1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6")


def box(width, height, depth, x=0, y=0, z=0):
    """In metres, from its corner. The back of a thing is at z = 0."""
    return (x, y, z), (x + width, y + height, z + depth)


def wall_with(left, width, sill, height):
    parts = [box(left, 2.6, 0.1), box(2 - left - width, 2.6, 0.1, x=left + width),
             box(width, 2.6 - sill - height, 0.1, x=left, y=sill + height)]
    return parts + [box(width, sill, 0.1, x=left)] * (sill > 0)


MODELS = {
    "XP_bed_double_A": [box(1.9, 0.5, 2.1), box(1.9, 1, 0.1)],
    "XP_chair_B": [box(0.45, 0.45, 0.5), box(0.45, 0.9, 0.06)],
    "XP_couch": [box(2.1, 0.45, 0.9), box(2.1, 0.85, 0.2)],
    "XP_cabinet_small": [box(0.5, 0.5, 0.45)],
    "XP_cabinet_medium": [box(1.4, 0.85, 0.45)],
    "XP_cabinet_door": [box(0.4, 0.6, 0.02)],
    "XP_lamp_table": [box(0.25, 0.45, 0.25)],
    "XP_lamp_standing": [box(0.4, 1.6, 0.4)],
    "XP_pictureframe_large": [box(0.8, 0.6, 0.05)],
    "XP_shelf_decorated": [box(0.9, 0.1, 0.25), box(0.2, 0.2, 0.15, y=0.1)],
    "XP_rug": [box(2.4, 0.05, 1.6)],
    "XP_wall": [box(2, 2.6, 0.1)],
    "XP_wall_corner": [box(1, 2.6, 0.1), box(0.1, 2.6, 1)],
    "XP_wall_doorway": wall_with(0.5, 1, 0, 2.1),
    "XP_wall_window": wall_with(0.4, 1.2, 1, 1),
    "XP_floor": [box(2, 0.05, 2)],
}


def obj(boxes, material):
    lines = ["mtllib paints.mtl", f"usemtl {material}"]
    for number, (low, high) in enumerate(boxes):
        lines += [f"v {-x * SCALE} {y * SCALE} {-z * SCALE}" for z in (low[2], high[2])
                  for y in (low[1], high[1]) for x in (low[0], high[0])]
        lines += ["f " + " ".join(str(int(corner) + 8 * number) for corner in face.split())
                  for face in FACES]
    return "\n".join(lines) + "\n"


def figure():
    """A glTF file with a skin of six bones, which walks."""
    corners = [side for z in (0, 0.7) for y in (0, 3.5) for x in (0, 1.1) for side in (x, y, z)]
    quads = [[int(corner) - 1 for corner in face.split()] for face in FACES]
    lists = [("VEC3", 3, "f", corners),
             ("SCALAR", 1, "H", [quad[i] for quad in quads for i in (0, 1, 2, 0, 2, 3)]),
             ("VEC4", 4, "H", [5, 0, 0, 0] * 8), ("VEC4", 4, "f", [0.9, 0, 0, 0] * 8),
             ("SCALAR", 1, "f", [0, 1]), ("VEC3", 3, "f", [0, 0, 0, 0, 0.1, 0])]
    packed = [struct.pack(f"<{len(numbers)}{code}", *numbers) for _, _, code, numbers in lists]
    moves = {"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
             "samplers": [{"input": 4, "output": 5}]}
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "skin": 0}, *({"children": [i + 1]} for i in range(1, 6)), {}],
        "skins": [{"joints": list(range(1, 7))}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1}]}],
        "animations": [{"name": name, **moves} for name in ("Rig|Idle", "Rig|Walk")],
        "buffers": [{"byteLength": len(data), "uri": "data:;base64,"
                     + base64.b64encode(data).decode()} for data in packed],
        "bufferViews": [{"buffer": i, "byteLength": len(data)} for i, data in enumerate(packed)],
        "accessors": [{"bufferView": i, "type": shape, "count": len(numbers) // width,
                       "componentType": 5126 if code == "f" else 5123}
                      for i, (shape, width, code, numbers) in enumerate(lists)]})


def write_pack(folder):
    for part in ("OBJ format", "STL format"):
        (folder / part).mkdir(parents=True)
    (folder / "OBJ format/paints.mtl").write_text(
        "".join(f"newmtl {name}\nKd 0.8 0.5 0.3\n" for name in MODELS))
    for name, boxes in MODELS.items():
        (folder / "OBJ format" / f"{name}.obj").write_text(obj(boxes, name))
        (folder / "STL format" / f"{name}.stl").write_text("never read")
    (folder / "XP_Knight.gltf").write_text(figure())
    return folder
