"""Whole buildings: from a prompt, a plan and a Tiled map, and one room of them made anew."""

import json

import numpy as np
from glb import read_nodes
from judges import judge
from product import ROOT, SHARED, ProductTest, read_scene
from scipy import sparse
from sites import Site


def corners(space):
    return sorted((corner["x"], corner["z"]) for corner in space["outline"])


class Buildings(ProductTest):
    def test_a_house_is_furnished_alike_on_any_threads_and_one_room_can_be_reseeded(self):
        prompt = "a two-storey house with two bedrooms"
        house = self.layout(prompt, "--threads", 1)
        self.assertEqual([storey["number"] for storey in house["building"]["storeys"]], [0, 1])
        self.assertEqual([space["place"] for space in house["spaces"]].count("bedroom"), 2)
        self.assertEqual({thing["space"] for thing in house["placements"]},
                         {space["id"] for space in house["spaces"]})
        ids = [thing["id"] for thing in house["placements"]]
        self.assertEqual(len(ids), len(set(ids)))

        bed = next(thing for thing in house["placements"] if thing["space"] == "bedroom_1")
        with Site(SHARED / "home").serve() as server:
            self.assertEqual(server.call("scenes", {"prompt": prompt, "seed": 1}), house)
            edited = server.call("edit", {"scene": house, "edits": [
                {"pin": bed["id"]}, {"space": "bedroom_1", "reseed": 5}]})

        def things(scene, inside):
            return [thing for thing in scene["placements"]
                    if (thing["space"] == "bedroom_1") == inside]

        self.assertEqual(things(edited, False), things(house, False))
        self.assertNotEqual(things(edited, True), things(house, True))
        self.assertIn(bed, things(edited, True))

    def test_a_tiled_map_is_a_plan_and_so_is_its_scene(self):
        self.succeed("scene", "--room", ROOT / "tests/fuzz/seeds/tiled/groups.tmx",
                     "--formats", "json", "--out", self.out)
        scene = read_scene(self.out)
        shop, back, flat = scene["spaces"][:3]
        self.assertEqual([(space["id"], space["place"], space["storey"])
                          for space in (shop, back, flat)],
                         [("shop", "bakery", 0), ("back", "kitchen", 0),
                          ("Bedroom 1", "bedroom", 1)])
        self.assertEqual(corners(shop), [(-2, 1), (-2, 6), (5, 1), (5, 6)])
        self.assertEqual(corners(back), [(5, 1), (5, 6), (9, 1), (9, 6)])
        ways = [set(way["between"]) for way in scene["connections"]]
        for ends in ({"outside", "shop"}, {"shop", "back"}, {"back", "Bedroom 1"}):
            self.assertIn(ends, ways)

        self.succeed("scene", "--room", self.out / "scene.json", "--seed", 2, "--formats", "json",
                     "--out", "again")
        again = read_scene(self.scratch / "again")
        self.assertEqual(list(map(corners, again["spaces"])), list(map(corners, scene["spaces"])))

    def test_the_navmesh_climbs_to_every_room_and_the_map_has_each_storey(self):
        self.succeed("scene", "a two-storey cottage with a cellar", "--formats", "json,glb,tmj",
                     "--engine", "navmesh,colliders,spawns", "--out", self.out)
        scene, nodes = read_scene(self.out), read_nodes(self.out / "scene.glb")
        [navmesh] = [node for node in nodes if node.kind == "navmesh"]
        points, ends = np.unique(navmesh.triangles.reshape(-1, 3), axis=0, return_inverse=True)
        ends = ends.reshape(-1, 3)
        edges = (ends.ravel(), np.roll(ends, 1, axis=1).ravel())
        links = sparse.coo_matrix((np.ones(ends.size), edges), (len(points),) * 2)
        self.assertEqual(sparse.csgraph.connected_components(links, directed=False)[0], 1)
        middles = navmesh.triangles.mean(1)
        for space in scene["spaces"]:
            box, y = space["details"]["bounds"], space["details"]["elevation"]
            low = np.array([box["x"], y - 0.05, box["z"]])
            inside = (middles > low) & (middles < low + [box["width"], 0.2, box["depth"]])
            self.assertTrue(inside.all(1).any(), space["id"])
        self.assertTrue(any(node.extras.get("of") == "stairs" for node in nodes))

        [file] = self.out.glob("*.tmj")
        self.assertEqual([layer["name"] for layer in json.loads(file.read_text())["layers"]],
                         ["storey -1", "storey 0", "storey 1"])
        self.succeed("scene", "--room", file, "--formats", "json", "--out", "again")
        again = {space["id"]: space for space in read_scene(self.scratch / "again")["spaces"]}
        for space in scene["spaces"]:
            self.assertEqual(again[space["id"]]["storey"], space["storey"])
            self.assertEqual(corners(again[space["id"]]), corners(space))

    def assert_sound(self, *arguments):
        self.succeed("scene", *arguments, "--formats", "glb", "--out", self.out)
        [report] = judge(self.out)
        self.assertEqual(report["faults"], {})
        self.assertGreater(report["objects"], 15)
        self.assertGreater(report["climbed_m"], 2)

    def test_a_tower_is_sound_up_its_stairs(self):
        self.assert_sound("a two-storey lighthouse")

    def test_a_plan_with_slanted_walls_is_sound_up_its_stairs(self):
        outline = [{"x": x, "z": z} for x, z in ((-1, 0), (3.5, 0), (2.5, 4), (-1, 4))]
        self.assert_sound("--room", self.write("plan.json", {
            "spaces": [{"id": "hallway", "outline": outline},
                       {"id": "cell", "place": "prison cell", "storey": 1, "outline": outline}],
            "connections": [{"between": ["outside", "hallway"]},
                            {"between": ["hallway", "cell"]}]}))

    def test_a_cellar_that_opens_from_a_room_is_below_it(self):
        spaces = self.layout("a cabin with a cellar")["spaces"]
        storeys = {space["id"]: space["storey"] for space in spaces}
        self.assertEqual((storeys["cabin"], storeys["cellar"]), (0, -1))

    def test_a_storey_is_not_filled_with_bathrooms(self):
        spaces = self.layout("a two-storey cottage with one bedroom")["spaces"]
        self.assertIn([space["place"] for space in spaces].count("bathroom"), (1, 2))

    def test_a_room_is_planned_large_enough_for_what_is_asked_of_it(self):
        scene = self.layout("a bathroom and a bedroom with a grand piano, a sofa and a double bed")
        self.assertGreater(len(scene["spaces"]), 1)
        self.assertEqual([thing["id"] for thing in scene["unplaced"]
                          if thing["category"] in ("grand piano", "sofa", "double bed")], [])

    def test_a_bad_plan_is_refused_with_the_space_at_fault(self):
        plan = {"spaces": [{"id": "kitchen"}], "connections": [{"between": ["kitchen", "hal"]}]}
        self.refuse(2, '"hal"', "scene", "--room", self.write("plan.json", plan))

    def test_a_small_plan_is_on_one_storey_and_may_list_a_door_twice(self):
        plan = {"spaces": [{"id": "kitchen"}, {"id": "bedroom"}, {"id": "lounge"}], "connections": [
            {"between": ["kitchen", "lounge"]}, {"between": ["lounge", "kitchen"]}]}
        scene = self.layout("", "--room", self.write("plan.json", plan))
        self.assertEqual({space["storey"] for space in scene["spaces"]}, {0})

        scene.update(spaces=[], connections=[], placements=[])
        self.refuse(2, "spaces is empty", "render", self.write("bare.json", scene),
                    "--camera", "eye")

    def test_a_map_may_have_markers_but_no_space_too_narrow_to_furnish(self):
        objects = [{"name": "kitchen", "width": 4, "height": 4}, {"name": "start", "x": 1, "y": 1},
                   {"name": "closet", "x": 4, "width": 1, "height": 4}]
        tiled = {"tilewidth": 1, "tileheight": 1, "layers": [{"objects": objects}]}
        self.refuse(2, '"closet" is 0.9 x', "scene", "--room", self.write("map.tmj", tiled))

    def test_a_lone_room_with_negative_corners_is_moved_to_the_origin(self):
        outline = [{"x": x, "z": z} for x, z in ((-2, -1), (3, -1), (3, 3), (-2, 3))]
        room = self.layout("bedroom", "--room", self.write("room.json", {"outline": outline}))
        self.assertEqual(corners(room["room"]), [(0, 0), (0, 4), (5, 0), (5, 4)])
