"""What a world.json says about where one can walk, worked out from its navigation grid."""

from collections import Counter

import numpy as np
from scipy import ndimage


class WorldMap:
    def __init__(self, world):
        self.world = world
        grid = world["navigation"]
        self.cell = grid["cell"]
        states = np.arange(len(grid["runs"])) % 2 == 1
        self.free = np.repeat(states, grid["runs"]).reshape(grid["rows"], grid["columns"])
        self.regions = ndimage.label(self.free)[0]
        # For each cell, the area whose floor it is, counted from 1, and how many claim it.
        self.owners = np.zeros(self.free.shape, int)
        self.claims = np.zeros(self.free.shape, int)
        for index, area in enumerate(world["areas"]):
            for floor in area["floor"]:
                self.owners[self.cells(floor)] = index + 1
                self.claims[self.cells(floor)] += 1

    def cells(self, box):
        return tuple(slice(round(box[low] / self.cell), round((box[low] + box[side]) / self.cell))
                     for low, side in (("z", "depth"), ("x", "width")))

    def index(self, point):
        return int(point["z"] / self.cell + 1e-6), int(point["x"] / self.cell + 1e-6)

    def area_at(self, point):
        owner = self.owners[self.index(point)]
        return self.world["areas"][owner - 1]["name"] if owner else None

    def passages(self):
        return [way for way in self.world["connections"] if way["kind"] == "PASSAGE"]

    def openings(self):
        """How many ways there are between each pair of locations, other than through a third."""
        areas = self.world["areas"]
        is_room = np.array([False, *(not area["corridor"] for area in areas)])
        between = ndimage.label(self.free & ~is_room[self.owners])[0]
        found = Counter()
        for label, box in enumerate(ndimage.find_objects(between), 1):
            around = tuple(slice(side.start - 1, side.stop + 1) for side in box)
            touched = ndimage.binary_dilation(between[around] == label) & self.free[around]
            found[frozenset(areas[owner - 1]["name"] for owner in set(self.owners[around][touched])
                            if is_room[owner])] += 1
        found.update(frozenset((way["from"]["location"], way["to"]["location"]))
                     for way in self.passages())
        return found

    def reaches(self, start):
        """A test of whether a point can be walked to from `start`, by passages too."""
        links = [{self.regions[self.index(way[end]["inside"])] for end in ("from", "to")}
                 for way in self.passages()]
        reached = {self.regions[self.index(start)]}
        for _ in links:
            reached = reached.union(*(link for link in links if link & reached))
        return lambda point: self.free[self.index(point)] and (
            self.regions[self.index(point)] in reached)
