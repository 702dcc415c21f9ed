"""One test for each thing that users of other room generators complain of."""

import itertools
import json
import re
import struct

from geometry import before, floor_of, footprint, levels_under, lowest_ceiling_over, top
from judges import judge
from product import ProductTest, gltf_errors, read_scene, shared_layouts, shared_scene
from shapely.geometry import Polygon
from shapely.ops import unary_union

HOME = ("kitchen", "bedroom", "living room", "bathroom", "dining room")
PLACES = (*HOME, "office", "restaurant", "library", "hotel lobby", "tavern")
SEEDS = 4
RUG_HEIGHT = 0.02
BEAM = 0.16
# Square metres. Shapes that share less only touch.
TOUCH = 1e-3


def named(scene, *categories):
    return [item for item in scene["placements"] if item["category"] in categories]


def standing(scene):
    return [item for item in scene["placements"]
            if item["support"] == "floor" and item["size"]["height"] > RUG_HEIGHT]


class Complaints(ProductTest):
    def rooms(self, *places):
        return [scene for place in places for scene in shared_layouts(place, SEEDS)]

    def assert_none(self, scenes, offenders):
        self.assertEqual([(scene["prompt"], scene["seed"], offender) for scene in scenes
                          for offender in offenders(scene)], [])

    def test_a_bathroom_has_a_toilet(self):
        for scene in [*self.rooms("bathroom"), self.layout("bathroom", "--size", "2x2")]:
            self.assertTrue(named(scene, "toilet"), (scene["seed"], scene["room"]))

    def test_no_microwave_or_pan_is_on_the_floor(self):
        scenes = self.rooms("kitchen")
        cookware = ("microwave", "frying pan", "pot", "toaster", "kettle")
        self.assertTrue(any(named(scene, "microwave") for scene in scenes))
        self.assert_none(scenes, lambda scene: [
            item["id"] for item in named(scene, *cookware) if item["support"] == "floor"])

    def test_no_wardrobe_stands_across_a_window(self):
        def across_a_window(scene):
            room = scene["room"]
            return [item["id"] for item in standing(scene) for window in room["windows"]
                    if top(item) > window["sill"] + window["height"] / 2
                    and footprint(item).intersection(before(window, room, 0.3)).area > 0.02]

        scenes = self.rooms(*HOME)
        self.assertTrue(any(named(s, "wardrobe") and s["room"]["windows"] for s in scenes))
        self.assert_none(scenes, across_a_window)

    def test_no_table_stands_before_a_door(self):
        scenes = self.rooms(*PLACES)
        self.assertTrue(all(scene["room"]["doors"] for scene in scenes))
        self.assert_none(scenes, lambda scene: [
            item["id"] for item in standing(scene) for door in scene["room"]["doors"]
            if footprint(item).intersection(before(door, scene["room"], 0.8)).area > TOUCH])

    def test_rugs_do_not_overlap(self):
        def rugs(scene):
            return [item for item in scene["placements"]
                    if item["support"] == "floor" and item["size"]["height"] <= RUG_HEIGHT]

        scenes = self.rooms(*HOME, "hotel lobby", "mosque")
        self.assertTrue(any(len(rugs(scene)) > 1 for scene in scenes))
        self.assert_none(scenes, lambda scene: [
            (a["id"], b["id"]) for a, b in itertools.combinations(rugs(scene), 2)
            if footprint(a).intersection(footprint(b)).area > TOUCH])

    def test_nothing_hangs_in_mid_air(self):
        def held(item, scene):
            room, y = scene["room"], item["position"]["y"]
            if item["support"] == "floor":
                return y in levels_under(footprint(item), room)
            if item["support"] == "ceiling":
                # The renderer gives it a mount up to a ceiling that slopes, or between beams.
                gap = lowest_ceiling_over(footprint(item), room) - top(item)
                return -0.005 < gap < (BEAM if room.get("ceiling", {}).get("beams") else 0) + 0.005
            if item["support"] == "wall":
                return floor_of(room).exterior.distance(footprint(item)) < 0.01
            return any(host["id"] == item["support"] and y < top(host) + 0.005
                       and footprint(host).contains(footprint(item).centroid)
                       for host in scene["placements"])

        self.assert_none(self.rooms(*PLACES), lambda scene: [
            item["id"] for item in scene["placements"] if not held(item, scene)])

    def test_no_room_is_huge_and_empty(self):
        def too_bare(scene):
            used = unary_union([footprint(item).buffer(0.6) for item in standing(scene)])
            floor = floor_of(scene["room"])
            share = used.intersection(floor).area / floor.area
            return [f"only {share:.0%} of the floor is near furniture"] if share < 0.5 else []

        self.assert_none(self.rooms(*PLACES), too_bare)

    def test_the_thing_that_was_asked_for_is_there(self):
        self.assert_none(self.rooms("bedroom with a piano"),
                         lambda scene: [] if named(scene, "piano") else ["no piano"])

    def test_the_room_is_the_one_that_was_asked_for(self):
        marks = {"dining room": "dining table", "laundry room": "washing machine",
                 "living room": "sofa|loveseat", "bedroom": "bed", "church": "pew"}
        for scene in self.rooms(*marks):
            self.assertEqual(scene["place"]["name"], scene["prompt"])
            self.assertTrue(any(re.search(rf"\b({marks[scene['prompt']]})$", item["category"])
                                for item in standing(scene)), (scene["prompt"], scene["seed"]))

    def test_the_size_can_be_set(self):
        room = self.layout("bedroom", "--size", "6.5x3.25x3")["room"]
        self.assertEqual((room["width"], room["depth"], room["height"]), (6.5, 3.25, 3))

    def test_a_floor_plan_can_be_brought(self):
        corners = [(0, 0), (7, 0), (7, 3.5), (4, 3.5), (4, 6), (0, 6)]
        pose = {"position": {"x": 6, "y": 0, "z": 0.3}, "yaw": 0}
        size = {"width": 1.5, "height": 1.2, "depth": 0.6}
        plan = {"room": {"outline": [{"x": x, "z": z} for x, z in corners],
                         "doors": [{"edge": 4, "offset": 0.5, "width": 0.9}],
                         "windows": [{"edge": 5, "offset": 2, "width": 1.4}]},
                "objects": [{"id": "heirloom", "category": "piano", "size": size, "pinned": pose}]}
        self.succeed("scene", "living room", "--room", self.write("plan.json", plan),
                     "--formats", "json,glb")
        scene = read_scene(self.scratch)
        self.assertEqual([(door["edge"], door["offset"]) for door in scene["room"]["doors"]],
                         [(4, 0.5)])
        piano, = named(scene, "piano")
        self.assertEqual((piano["id"], piano["position"], piano["size"]),
                         ("heirloom", pose["position"], size))
        self.assertTrue(named(scene, "sofa"))
        floor = Polygon(corners).buffer(0.002)
        self.assert_none([scene], lambda _: [
            item["id"] for item in scene["placements"] if not floor.contains(footprint(item))])
        self.assertEqual(judge(self.scratch)[0]["faults"], {})

    def test_the_same_seed_gives_the_same_textures(self):
        self.succeed("scene", "living room", "--formats", "glb", DIORAMA_HOME=self.scratch / "new")
        self.assertTrue((self.scratch / "scene.glb").read_bytes()
                        == (shared_scene("living room") / "scene.glb").read_bytes())

    def test_an_impossible_room_ends_and_does_not_hang(self):
        for size in ("1x1", "1x30"):
            with self.subTest(size):
                self.assertTrue(self.layout("restaurant", "--size", size)["unplaced"])

    def test_the_room_is_plain_gltf(self):
        path = shared_scene("tavern") / "scene.glb"
        glb = path.read_bytes()
        magic, version, _, json_bytes = struct.unpack("<4sIII", glb[:16])
        self.assertEqual((magic, version), (b"glTF", 2))
        document = json.loads(glb[20:20 + json_bytes])
        self.assertNotIn("extensionsRequired", document)
        self.assertFalse(any("uri" in part for part in document["buffers"] + document["images"]))
        self.assertEqual(gltf_errors(path), [])
