"""What a world.json says about where one can walk, worked out from its navigation grids."""

from collections import Counter

import numpy as np
from scipy import ndimage


class WorldMap:
    def __init__(self, world):
        self.world = world
        grids = [world["navigation"], *world["other_navigation"]]
        self.cell, rows = grids[0]["cell"], grids[0]["rows"]
        # The storeys lie one after another in the rows of one array.
        self.first_rows = {grid["storey"]: i * rows for i, grid in enumerate(grids)}
        self.elevations = {area["storey"]: area["elevation"] for area in world["areas"]}
        self.free = np.vstack([
            np.repeat(np.arange(len(grid["runs"])) % 2 == 1, grid["runs"]).reshape(rows, -1)
            for grid in grids])
        self.regions = ndimage.label(self.free)[0]
        # For each cell, the area whose floor it is, counted from 1, and how many claim it.
        self.owners = np.zeros(self.free.shape, int)
        self.claims = np.zeros(self.free.shape, int)
        for index, area in enumerate(world["areas"]):
            for floor in area["floor"]:
                self.owners[self.cells(floor, area["storey"])] = index + 1
                self.claims[self.cells(floor, area["storey"])] += 1

    def cells(self, box, storey):
        return tuple(slice(first + round(box[low] / self.cell),
                           first + round((box[low] + box[side]) / self.cell))
                     for low, side, first in (("z", "depth", self.first_rows[storey]),
                                              ("x", "width", 0)))

    def index(self, point):
        storey = max((storey for storey, y in self.elevations.items() if y <= point["y"] + 1),
                     default=min(self.elevations))
        return (self.first_rows[storey] + int(point["z"] / self.cell + 1e-6),
                int(point["x"] / self.cell + 1e-6))

    def area_at(self, point):
        owner = self.owners[self.index(point)]
        return self.world["areas"][owner - 1]["name"] if owner else None

    def passages(self):
        return [way for way in self.world["connections"] if way["kind"] == "PASSAGE"]

    def jumps(self):
        """The ways that no one grid shows."""
        return [way for way in self.world["connections"] if way["kind"] in ("PASSAGE", "STAIRS")]

    def openings(self):
        """How many ways there are between each pair of locations, other than through a third."""
        areas = self.world["areas"]
        is_room = np.array([False, *(not area["corridor"] for area in areas)])
        between = ndimage.label(self.free & ~is_room[self.owners])[0]
        found = Counter()
        for label, box in enumerate(ndimage.find_objects(between), 1):
            around = tuple(slice(side.start - 1, side.stop + 1) for side in box)
            touched = ndimage.binary_dilation(between[around] == label) & self.free[around]
            ends = frozenset(areas[owner - 1]["name"] for owner in set(self.owners[around][touched])
                             if is_room[owner])
            if len(ends) > 1:
                found[ends] += 1
        found.update(frozenset((way["from"]["location"], way["to"]["location"]))
                     for way in self.jumps())
        return found

    def reaches(self, start):
        """A test of whether a point can be walked to from `start`, by passages and stairs too."""
        links = [{self.regions[self.index(way[end]["inside"])] for end in ("from", "to")}
                 for way in self.jumps()]
        reached = {self.regions[self.index(start)]}
        for _ in links:
            reached = reached.union(*(link for link in links if link & reached))
        return lambda point: self.free[self.index(point)] and (
            self.regions[self.index(point)] in reached)
