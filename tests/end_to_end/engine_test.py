"""What game engines get in the GLB when they ask for it."""

import json

import numpy as np
from shapely.geometry import Point, Polygon
from shapely.ops import unary_union

from glb import read_nodes
from judges import judge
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
            gap = seen_from_above(box).distance(walkable)
            if box.extras["of"] in standing:
                self.assertTrue(0.13 < gap < 0.85, (box.extras, gap))
            elif box.extras["of"] == "door":
                self.assertEqual(gap, 0)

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

    def test_a_collider_is_the_box_around_its_object(self):
        nodes = self.render("bedroom", "--engine", "colliders")
        objects = {node.extras["id"]: node for node in nodes if node.kind == "object"}
        square = {thing["id"] for thing in self.scene["placements"] if thing["yaw"] % 90 == 0}
        boxes = [node for node in nodes if node.extras.get("of") in square]
        self.assertGreater(len(boxes), 5)
        for box in boxes:
            np.testing.assert_allclose(box.bounds(), objects[box.extras["of"]].bounds(), atol=1e-3)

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
