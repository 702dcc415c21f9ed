"""What game engines get in the GLB when they ask for it."""

import json
import subprocess
from pathlib import Path

import numpy as np
from shapely.geometry import Point, Polygon
from shapely.ops import unary_union

from glb import read_nodes
from judges import judge
from playing import islands
from product import ProductTest, gltf_errors, read_scene, shared_scene


def seen_from_above(node):
    flat = [Polygon(triangle[:, [0, 2]]) for triangle in node.triangles]
    return unary_union([triangle.buffer(1e-5) for triangle in flat if triangle.area > 0])


def drawn(nodes):
    return sum(len(node.triangles) for node in nodes if node.kind not in ("collider", "navmesh"))


class Engine(ProductTest):
    def render(self, place, *flags):
        self.scene = read_scene(shared_scene(place))
        self.succeed("render", shared_scene(place) / "scene.json", "--formats", "glb",
                     "--out", self.out, *flags)
        return read_nodes(self.out / "scene.glb")

    def test_the_navmesh_joins_the_door_to_all_furniture_and_keeps_clear_of_it(self):
        nodes = self.render("restaurant", "--engine", "navmesh,colliders,spawns")
        [navmesh] = [node for node in nodes if node.kind == "navmesh"]
        walkable = seen_from_above(navmesh)
        self.assertEqual(walkable.geom_type, "Polygon")
        first, second, third = navmesh.triangles.transpose(1, 0, 2)
        self.assertTrue((np.cross(second - first, third - first)[:, 1] > 0).all())

        boxes = [node for node in nodes if node.kind == "collider"]
        standing = {thing["id"] for thing in self.scene["placements"]
                    if thing["support"] == "floor" and thing["size"]["height"] > 0.1}
        self.assertLessEqual(standing, {box.extras["of"] for box in boxes})
        for box in boxes:
            if box.extras["of"] == "door":
                self.assertEqual(seen_from_above(box).distance(walkable), 0)
        for thing in standing:
            gap = min(seen_from_above(box).distance(walkable) for box in boxes
                      if box.extras["of"] == thing)
            self.assertTrue(0.1 < gap < 0.85, (thing, gap))
        self.assertEqual(islands(navmesh.triangles), 1)

        spawns = [node for node in nodes if node.kind == "spawn"]
        self.assertEqual([spawn.extras["category"] for spawn in spawns].count("entrance"),
                         len(self.scene["room"]["doors"]))
        self.assertGreater(len(spawns), 4)
        for spawn in spawns:
            self.assertLess(walkable.distance(Point(spawn.position[[0, 2]])), 0.01)

    def test_a_wider_agent_has_less_floor(self):
        areas = [seen_from_above(self.render("bedroom", "--engine", "navmesh", *flags)[-1]).area
                 for flags in ((), ("--agent-radius", 0.4))]
        self.assertLess(areas[1], 0.8 * areas[0])

    def test_colliders_fill_the_box_around_their_object_and_no_loose_one_overlaps_another(self):
        nodes = self.render("bedroom", "--engine", "colliders")
        objects = {node.extras["id"]: node for node in nodes if node.kind == "object"}
        square = {thing["id"] for thing in self.scene["placements"] if thing["yaw"] % 90 == 0}
        boxes = [node for node in nodes if node.extras.get("of") in square]
        owners = np.array([box.extras["of"] for box in boxes])
        lows, highs = np.array([box.bounds() for box in boxes]).transpose(1, 0, 2)
        loose = {name for name in square if not objects[name].extras["fixed"]}
        self.assertGreater(len(loose), 5)
        for name in loose:
            own = owners == name
            np.testing.assert_allclose((lows[own].min(0), highs[own].max(0)),
                                       objects[name].bounds(), atol=0.03)
            shared = (np.minimum(highs[own, None], highs[~own])
                      - np.maximum(lows[own, None], lows[~own]))
            self.assertLess(shared.min(2).max(), 0.001, name)

    def test_lights_are_about_one_unless_real_ones_are_asked_for(self):
        for option, least, most in (("lights", 0.3, 2), ("real-lights", 30, 200)):
            strongest = max(node.light["intensity"] for node in self.render(
                "living room", "--engine", option) if node.light)
            self.assertTrue(least < strongest < most, (option, strongest))

    def test_no_name_changes_the_type_of_its_node_in_godot(self):
        scene = read_scene(shared_scene("bedroom"))
        ids = ["ship_wheel_1", "hall:wheel_1", "hall.wheel_1", "hall_Wheel_1", "rigid"]
        scene["placements"] = [scene["placements"][0] | {"id": name} for name in ids]
        self.succeed("render", self.write("scene.json", json.dumps(scene)), "--formats", "glb",
                     "--out", self.out)
        names = {node.extras["id"]: node.name for node in read_nodes(self.out / "scene.glb")}
        self.assertEqual([names[name] for name in ids],
                         ["shipWheel_1", "hallWheel_1", "hallWheel_1_2", "hallWheel_1_3", "rigid"])

    def test_a_compressed_file_is_smaller_and_decodes_to_the_same_room(self):
        def render(*flags):
            self.succeed("render", shared_scene("bedroom") / "scene.json", "--formats", "glb",
                         "--out", self.out, *flags)
            file = self.out / "scene.glb"
            decoded = subprocess.run(["node", Path(__file__).with_name("decode_glb.mjs"), file],
                                     check=True, capture_output=True).stdout
            return file.stat().st_size, np.array(json.loads(decoded))

        size, areas = render()
        for method in ("meshopt", "draco"):
            smaller, decoded = render("--engine", method)
            self.assertLess(smaller, 0.8 * size)
            np.testing.assert_allclose(decoded, areas, rtol=0.01, atol=1e-4)
            self.assertEqual(gltf_errors(self.out / "scene.glb"), [])
        self.refuse(2, "not both", "scene", "kitchen", "--engine", "draco,meshopt")

    def test_with_everything_the_file_is_valid_and_sound_and_its_lamps_give_light(self):
        nodes = self.render("living room", "--engine", "all")
        self.assertEqual(gltf_errors(self.out / "scene.glb"), [])
        lit = {node.extras["of"] for node in nodes if node.light and node.light["intensity"] > 0}
        lamps = {thing["id"] for thing in self.scene["placements"] if "lamp" in thing["category"]}
        self.assertTrue(lit & lamps)
        self.assertEqual(judge(self.out)[0]["faults"], {})

    def test_a_triangle_budget_is_met_and_every_object_keeps_its_box(self):
        whole = self.render("kitchen")
        for budget in (drawn(whole) // 2, drawn(whole) // 10):
            nodes = self.render("kitchen", "--max-triangles", budget)
            self.assertTrue(0.7 * budget < drawn(nodes) <= budget, (drawn(nodes), budget))
            for before, after in zip(whole, nodes, strict=True):
                if before.extras["kind"] == "object":
                    self.assertAlmostEqual(before.bounds()[1][1], after.bounds()[1][1], delta=0.01)
            self.assertEqual(gltf_errors(self.out / "scene.glb"), [])

    def test_an_option_that_cannot_be_met_is_refused(self):
        self.refuse(2, "allow at least", "scene", "kitchen", "--max-triangles", 100)
        self.refuse(2, "navmesh", "scene", "kitchen", "--engine", "navmseh")
        self.refuse(2, "0.05 to 1", "scene", "kitchen", "--agent-radius", "nan")
        self.refuse(2, "add glb", "scene", "kitchen", "--engine", "all", "--formats", "json")

    def test_a_batch_makes_its_glbs_again_when_the_options_change(self):
        command = ("batch", self.write("rooms.csv", "prompt,id\nbedroom,a\n"), "--out", self.out,
                   "--formats", "glb")
        self.succeed(*command)
        self.assertIn("1 made", self.succeed(*command, "--engine", "navmesh").stderr)
        self.assertIn("0 made", self.succeed(*command, "--engine", "navmesh").stderr)
        self.assertEqual(read_nodes(self.out / "a/scene.glb")[-1].kind, "navmesh")
        self.assertTrue(json.loads((self.out / "manifest.jsonl").read_text())["engine"]["navmesh"])
