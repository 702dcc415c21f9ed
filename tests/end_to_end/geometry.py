"""Boxes of the things and openings in a scene.json, as shapes on the floor plan."""

import math

from shapely import affinity
from shapely.geometry import LineString, Polygon, box


def extent(placement):
    """The size of the box around it, as it stands or lies."""
    width, height, depth = (placement["size"][side] for side in ("width", "height", "depth"))
    if placement.get("pitch", 0) % 180:
        height, depth = depth, height
    if placement.get("roll", 0) % 180:
        width, height = height, width
    return {"width": width, "height": height, "depth": depth}


def footprint(placement):
    size, position = extent(placement), placement["position"]
    upright = box(-size["width"] / 2, -size["depth"] / 2, size["width"] / 2, size["depth"] / 2)
    turned = affinity.rotate(upright, -placement["yaw"], origin=(0, 0))
    return affinity.translate(turned, position["x"], position["z"])


def top(placement):
    return placement["position"]["y"] + extent(placement)["height"]


def corners(room):
    width, depth = room["width"], room["depth"]
    return ([(corner["x"], corner["z"]) for corner in room.get("outline", [])]
            or [(0, 0), (width, 0), (width, depth), (0, depth)])


def floor_of(room):
    return Polygon(corners(room))


def area_of(part):
    area = part["area"]
    return box(area["x"], area["z"], area["x"] + area["width"], area["z"] + area["depth"])


def before(opening, room, reach):
    """The floor within `reach` of a door or window."""
    ring = corners(room)
    edge = (("north", "east", "south", "west").index(opening["wall"]) if opening["wall"]
            else opening["edge"])
    wall = LineString(sorted((ring[edge], ring[(edge + 1) % len(ring)])))
    ends = [wall.interpolate(opening["offset"] + along) for along in (0, opening["width"])]
    return LineString(ends).buffer(reach, cap_style=2).intersection(floor_of(room))


def levels_under(shape, room):
    """The heights of the floors that a shape may stand on."""
    parts = [part for part in room.get("features", [])
             if part["kind"] != "COLUMN" and area_of(part).intersects(shape)]
    solid = [part for part in parts if part["kind"] != "GALLERY" and not part["round"]
             and area_of(part).contains(shape.centroid)]
    return [part["height"] for part in parts] + ([] if solid else [0])


def lowest_ceiling_over(shape, room):
    ceiling = room.get("ceiling", {"shape": "FLAT"})
    if ceiling["shape"] == "FLAT":
        return room["height"]
    turn = math.radians(ceiling["yaw"])

    def share(x, z):
        x, z = 2 * x / room["width"] - 1, 2 * z / room["depth"] - 1
        along = x * math.sin(turn) + z * math.cos(turn)
        return {"SLOPED": (1 - along) / 2, "GABLED": 1 - abs(along),
                "VAULTED": math.sqrt(max(1 - along**2, 0)),
                "DOMED": math.sqrt(max(1 - x**2 - z**2, 0))}[ceiling["shape"]]

    least = min(share(*point) for point in shape.envelope.exterior.coords)
    return ceiling["eaves"] + (room["height"] - ceiling["eaves"]) * least
