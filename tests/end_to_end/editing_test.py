"""Edits through `diorama serve`, judged from the triangles that `diorama render` makes of them."""

import random
from collections import Counter

from judges import judge
from live_cluster import Program
from product import DIORAMA, ProductTest, environment, read_scene, shared_scene

KINDS = ("move", "pin", "unpin", "remove", "add", "swap_model", "resize", "rearrange")


class Editing(ProductTest):
    def setUp(self):
        super().setUp()
        self.server = Program([DIORAMA, "serve", "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0"],
                              self.scratch / "log", environment())
        self.addCleanup(self.server.stop)

    def edit(self, scene, *edits):
        return self.server.ask("POST /v1/edit", {"scene": scene, "edits": edits}, token=None)

    def rendered(self, name, scene):
        self.succeed("render", self.write(f"{name}.json", scene), "--formats", "glb",
                     "--out", self.scratch / name)
        return self.scratch / name

    def draw_edit(self, kind, scene, chance):
        room, thing = scene["room"], chance.choice(scene["placements"])
        if kind == "move":
            position = {axis: round(chance.uniform(0, room[side]), 2)
                        for axis, side in (("x", "width"), ("y", "height"), ("z", "depth"))}
            return {"id": thing["id"], "position": position, "yaw": chance.choice((0, 30, 90, 180))}
        if kind == "add":
            return {"category": chance.choice(("crate", "mug", "picture", "floor lamp", "stool"))}
        if kind == "swap_model":
            words = thing["category"].replace(" ", "+")
            models = self.server.ask(f"GET /v1/models?limit=3&words={words}", token=None).json
            return {"id": thing["id"], "source": chance.choice(models["assets"])["source"]}
        if kind == "resize":
            return {side: round(room[side] * chance.uniform(0.85, 1.25), 1)
                    for side in ("width", "depth")}
        return {"seed": chance.randrange(100)} if kind == "rearrange" else thing["id"]

    def test_after_random_edits_nothing_collides_floats_or_leaves_the_room(self):
        chance = random.Random(1)
        made, folders = Counter(), []
        for place in ("bedroom", "prison cell"):
            scene = first = read_scene(shared_scene(place))
            edits = []
            for kind in chance.sample(KINDS * 2, 2 * len(KINDS)):
                edit = {kind: self.draw_edit(kind, scene, chance)}
                reply = self.edit(scene, edit)
                if reply.status == 200:
                    scene = reply.json
                    edits.append(edit)
                    made[kind] += 1
                else:
                    self.assertRegex(reply.json["message"],
                                     r"^edits\[0\]: .*(elsewhere|unpin|no room for|give way)")
            self.assertEqual(self.edit(first, *edits).json, scene)
            folders.append(self.rendered(place, scene))
        self.assertEqual(sorted(made), sorted(KINDS))
        for report in judge(*folders):
            # Whoever pins a thing may turn it to a wall, or put it in the way.
            self.assertLessEqual(set(report["faults"]), {"unreachable", "faces_wall"}, report)

    def test_a_rearranged_room_is_as_sound_and_whole_as_a_new_one(self):
        folders = []
        for place in ("bedroom", "tavern"):
            before = read_scene(shared_scene(place))
            pinned = next(thing for thing in before["placements"] if thing["support"] == "floor")
            after = self.edit(before, {"pin": pinned["id"]}, {"rearrange": {"seed": 7}}).json
            self.assertIn(pinned, after["placements"])
            self.assertNotEqual(after["placements"], before["placements"])
            self.assertGreaterEqual(len(after["placements"]), len(before["placements"]))
            self.assertGreater(len(after["kept"]), 0.9 * len(before["kept"]))
            folders.append(self.rendered(place, after))
        self.assertEqual([report["faults"] for report in judge(*folders)], [{}, {}])

    def test_the_server_and_the_command_render_an_edited_scene_alike(self):
        scene = self.edit(read_scene(shared_scene("prison cell")), {"add": {"category": "mug"}})
        files = self.server.ask("POST /v1/render", {"scene": scene.json, "glb": True},
                                token=None).json
        self.assertEqual(self.server.ask(f"GET /v1/blobs/{files['glb']}", token=None).body,
                         (self.rendered("cell", scene.json) / "scene.glb").read_bytes())
