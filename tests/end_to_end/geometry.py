"""Boxes of the things and openings in a scene.json, as shapes on the floor plan."""

from shapely import affinity
from shapely.geometry import box


def footprint(placement):
    size, position = placement["size"], placement["position"]
    upright = box(-size["width"] / 2, -size["depth"] / 2, size["width"] / 2, size["depth"] / 2)
    turned = affinity.rotate(upright, -placement["yaw"], origin=(0, 0))
    return affinity.translate(turned, position["x"], position["z"])


def top(placement):
    return placement["position"]["y"] + placement["size"]["height"]


def before(opening, room, reach):
    """The floor within `reach` of a door or window of a rectangular room."""
    low, high = opening["offset"], opening["offset"] + opening["width"]
    return {"north": box(low, 0, high, reach),
            "south": box(low, room["depth"] - reach, high, room["depth"]),
            "west": box(0, low, reach, high),
            "east": box(room["width"] - reach, low, room["width"], high)}[opening["wall"]]
