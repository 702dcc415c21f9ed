"""Tags, sockets, joints, markers and the width of ways."""

import json

import numpy as np
from shapely.geometry import Point, Polygon
from shapely.ops import unary_union

import playing
from glb import read_nodes
from product import ProductTest, gltf_errors, read_scene, shared_scene

# An L, whose door at the end of one arm does not see the end of the other.
ELL = {"outline": [{"x": x, "z": z} for x, z in ((0, 0), (7, 0), (7, 3), (3, 3), (3, 7), (0, 7))],
       "doors": [{"edge": 4, "offset": 1, "width": 0.9}]}


def position(marker):
    return np.array([marker["pose"]["position"][axis] for axis in "xyz"])


class Play(ProductTest):
    def render(self, scene, options="all"):
        self.succeed("render", scene, "--formats", "glb", "--out", self.out, "--engine", options)
        return read_nodes(self.out / "scene.glb")

    def make(self, prompt, *flags):
        self.succeed("scene", prompt, "--formats", "json", "--out", self.out, *flags)
        return read_scene(self.out)

    def test_every_seat_bed_and_container_has_a_socket_that_can_be_reached(self):
        for place, wanted in (("bedroom", {"lie", "store", "put", "use"}), ("restaurant", {"sit"})):
            nodes = self.render(shared_scene(place) / "scene.json")
            sockets = [node for node in nodes if node.kind == "socket"]
            self.assertLessEqual(wanted, {socket.extras["category"] for socket in sockets})
            self.assertEqual(playing.missing_sockets(nodes), [])
            self.assertEqual(playing.unreached_sockets(nodes), [])
            self.assertEqual(len(sockets), len(read_scene(shared_scene(place))["play"]["sockets"]))
            things = {node.extras["id"]: node for node in nodes}
            for socket in (it for it in sockets if it.extras["category"] != "use"):
                low, high = things[socket.extras["of"]].bounds()
                self.assertTrue((low - 0.01 <= socket.position).all()
                                and (socket.position <= high + 0.01).all(), socket.extras)

    def test_a_scene_that_was_saved_without_sockets_gets_them(self):
        scene = read_scene(shared_scene("bedroom"))
        wanted = {socket["id"] for socket in scene.pop("play")["sockets"]}
        for thing in scene["placements"]:
            del thing["play"]
        nodes = self.render(self.write("old.json", json.dumps(scene | {"things": []})), "sockets")
        self.assertEqual({node.extras["id"] for node in nodes if node.kind == "socket"}, wanted)

    def test_doors_drawers_and_lids_open_freely_and_look_the_same_shut(self):
        self.make("storeroom with only a chest, a dresser, a wardrobe and a fridge")
        plain = {node.extras["id"]: node for node in self.render(self.out / "scene.json", "lights")}
        nodes = self.render(self.out / "scene.json", "joints")
        self.assertEqual(gltf_errors(self.out / "scene.glb"), [])
        opening = {node.extras["category"]: node for node in nodes if node.leaves}
        self.assertEqual(set(opening), {"door", "chest", "dresser", "wardrobe", "fridge"})
        self.assertEqual({leaf.extras["joint"] for leaf in opening["dresser"].leaves}, {"slide"})
        for node in opening.values():
            np.testing.assert_allclose(node.bounds(), plain[node.extras["id"]].bounds(), atol=1e-3)
            for leaf in node.leaves:
                self.assertEqual(leaf.animation, node.extras["id"] + ":open")
                self.assertGreater(abs(leaf.poses[-1] - leaf.poses[0]).max(), 0.15)
        self.assertEqual(playing.clashing_joints(nodes), [])

    def test_a_door_stops_at_what_is_in_its_way(self):
        scene = self.make("storeroom with only a wardrobe")
        free = self.render(self.out / "scene.json", "joints")
        [wardrobe] = scene["placements"]
        yaw, at = np.radians(wardrobe["yaw"]), wardrobe["position"]
        ahead = wardrobe["size"]["depth"] + 0.33
        scene["placements"].append(wardrobe | {"id": "other", "position": at | {
            "x": at["x"] + ahead * np.sin(yaw), "z": at["z"] + ahead * np.cos(yaw)}})
        nodes = self.render(self.write("crowded.json", json.dumps(scene)), "joints")
        [before], [after] = ([node for node in each if node.extras["id"] == wardrobe["id"]]
                             for each in (free, nodes))
        for wide, narrow in zip(before.leaves, after.leaves, strict=True):
            if wide.extras["joint"] == "hinge":
                self.assertTrue(20 < narrow.extras["travel"] < wide.extras["travel"] - 20)
        self.assertEqual(playing.clashing_joints(nodes), [])
        after.leaves = before.leaves
        self.assertIn(wardrobe["id"], playing.clashing_joints(nodes))

    def test_markers_keep_their_rules_and_are_in_the_glb(self):
        room = ELL | {"markers": ["two guards: far from the door and out of its sight",
                                  "a key in a container", "coin on a surface, near the key",
                                  "cover every 2 m"]}
        scene = self.make("storeroom", "--room", self.write("room.json", json.dumps(room)))
        markers = {marker["id"]: marker for marker in scene["play"]["markers"]}
        tags = {thing["id"]: thing["play"]["tags"] for thing in scene["placements"]}
        for name in ("guards_1", "guards_2"):
            x, _, z = position(markers[name])
            self.assertEqual(markers[name]["dropped"], [])
            self.assertTrue(z < 3.5 and np.hypot(x - 1.45, z - 7) > 4, (x, z))
        self.assertIn("container", tags[markers["key_1"]["of"]])
        covers = [marker for marker in markers.values() if marker["name"] == "cover"]
        self.assertGreater(len(covers), 2)
        for i, cover in enumerate(covers):
            self.assertIn("cover", tags[cover["of"]])
            for other in covers[:i]:
                self.assertGreaterEqual(np.linalg.norm(position(cover) - position(other)), 2)
        nodes = self.render(self.out / "scene.json", "navmesh")
        self.assertEqual({node.extras["id"] for node in nodes if node.extras.get("marker")},
                         set(markers))
        self.assertLess(playing.gap_to(playing.navmesh_of(nodes), position(markers["guards_1"])),
                        0.1)

    def test_a_rule_that_cannot_be_kept_is_said_and_one_that_cannot_be_read_is_refused(self):
        scene = self.make("bedroom", "--markers", "ghost near the piano")
        self.assertEqual(scene["play"]["markers"][0]["dropped"],
                         [{"kind": "NEAR", "object": "piano"}])
        self.assertIn('could not keep the marker "ghost" near "piano"', " ".join(scene["notes"]))
        for words, text in (("is no rule", "enemy: under the bed"), ("needs a name", "near door"),
                            ("like every 3 m", "cover every 2 feet"), ("1 to 500", "9999 rats"),
                            ("needs what it is about", "enemy out of its sight")):
            self.refuse(2, words, "scene", "bedroom", "--markers", text)
        self.refuse(2, "0.5 to 3", "scene", "bedroom", "--way-width", "12")

    def test_a_batch_keeps_ways_as_wide_as_it_asks(self):
        rows = "prompt,id,way_width,markers\nrestaurant,wide,1.4,cook by wall\nrestaurant,usual,,\n"
        self.succeed("batch", self.write("rooms.csv", rows), "--out", self.out, "--formats",
                     "json,glb", "--engine", "navmesh", "--agent-radius", 0.66)
        self.assertEqual(len(read_scene(self.out / "wide")["play"]["markers"]), 1)
        farthest = {}
        for name in ("wide", "usual"):
            floor = unary_union([Polygon(triangle[:, [0, 2]]) for triangle in playing.navmesh_of(
                read_nodes(self.out / name / "scene.glb"))])
            farthest[name] = max(
                floor.distance(Point(thing["position"]["x"], thing["position"]["z"]))
                for thing in read_scene(self.out / name)["placements"]
                if thing["category"].endswith("table"))
        self.assertLess(farthest["wide"], min(2.3, farthest["usual"] - 0.5))
