"""From a pack as it is shipped to a level, in two commands."""

import base64
import json
import re
import struct

from made_pack import MODELS, write_pack
from product import ROOT, ProductTest, gltf_errors, read_scene, reference
from sites import Site

LINE = re.compile(r"\w+ mine/(?:.*/)?(?:XP_)?(\w+)\.\w+: ([^/,\[]*[^/,\[ ]).*?(?:\[(\w+)\])?, \d")


def readings(output):
    """Each model's first name and its role, by its file's name."""
    return {found[1]: (found[2], found[3] or "thing")
            for found in map(LINE.match, output.splitlines())}


def document_of(glb):
    data = glb.read_bytes()
    return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])


class Packs(ProductTest):
    def setUp(self):
        super().setUp()
        self.site = Site(self.scratch / "home")

    def add(self, *arguments):
        result = self.site.attempt("assets", "add", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def furnish(self, *arguments):
        self.site.run("scene", *arguments, "--missing", "omit", "--formats", "json,glb",
                      "--restarts", 4, "--out", self.out)
        return read_scene(self.out)

    def test_a_pack_is_read_as_its_artist_meant_and_again_from_its_manifest(self):
        pack = write_pack(self.scratch / "pack")
        output = self.add(pack, "--save-manifest", self.scratch / "models.csv")
        self.assertEqual(readings(output), {
            "bed_double_A": ("bed", "thing"), "chair_B": ("chair", "thing"),
            "couch": ("sofa", "thing"), "cabinet_small": ("nightstand", "thing"),
            "cabinet_medium": ("sideboard", "thing"), "cabinet_door": ("cabinet door", "part"),
            "lamp_table": ("table lamp", "thing"), "lamp_standing": ("floor lamp", "thing"),
            "pictureframe_large": ("picture", "thing"), "rug": ("rug", "thing"),
            "shelf_decorated": ("wall shelf", "dressed"), "wall": ("wall", "wall"),
            "wall_corner": ("wall piece", "part"), "wall_doorway": ("doorway", "doorway"),
            "wall_window": ("window", "window"), "floor": ("floor", "floor"),
            "Knight": ("knight", "figure")})
        self.assertEqual(len(set(re.findall(r"\((units of [\d.]+) m", output))), 1)
        self.assertAlmostEqual(float(re.search(r"units of ([\d.]+)", output)[1]), 0.5, delta=0.03)
        self.assertEqual(output.count("turned 180"), len(MODELS))
        (self.scratch / "models.csv").rename(pack / "models.csv")
        self.assertEqual(self.add(pack), output.replace("added ", "replaced "))

    def test_a_room_is_made_of_the_pack_alone_on_its_grid(self):
        self.add(write_pack(self.scratch / "pack"))
        scene = self.furnish("large bedroom with a piano")
        self.assertEqual({model["credit"]["library"] for model in scene["models"]}, {"mine"})
        self.assertLessEqual({"bed", "nightstand", "table lamp", "dresser"},
                             {thing["category"] for thing in scene["placements"]})
        self.assertRegex("\n".join(scene["notes"]), "sideboard for dresser(.|\n)*left out.*piano")
        pitch = scene["place"]["architecture"]["grid"]["pitch"]
        for side in ("width", "depth"):
            self.assertAlmostEqual(scene["room"][side] / pitch, round(scene["room"][side] / pitch))
        bed = next(thing for thing in scene["placements"] if thing["category"] == "bed")
        self.assertAlmostEqual(bed["size"]["width"] / pitch, 1.9 / 2, delta=0.02)
        document = document_of(self.out / "scene.glb")
        self.assertLessEqual({"XP_wall", "XP_wall_doorway", "XP_wall_window", "XP_floor"},
                             {material["name"] for material in document["materials"]})
        self.assertIn("bed_1:model", [node.get("name") for node in document["nodes"]])
        self.assertEqual(gltf_errors(self.out / "scene.glb"), [])
        self.refuse(2, "choose placeholder or omit", "scene", "bedroom", "--missing", "skip")

    def test_a_figure_is_a_storys_cast_with_its_animations(self):
        self.add(write_pack(self.scratch / "pack"))
        story = ROOT / "data/stories/hidden-will"
        self.site.run("world", story / "domain.pddl", story / "prob01.pddl", "--missing",
                      "omit", "--formats", "json,glb", "--out", self.out)
        document = document_of(self.out / "world.glb")
        cast = [node["extras"]["id"] for node in document["nodes"]
                if node.get("extras", {}).get("kind") == "character"]
        self.assertEqual(len(document["skins"]), len(cast))
        self.assertEqual({animation["name"] for animation in document["animations"]},
                         {f"{name}:{clip}" for name in cast for clip in ("Idle", "Walk")})
        self.assertEqual(gltf_errors(self.out / "world.glb"), [])

    def test_a_large_library_gives_the_same_room_when_its_index_is_damaged(self):
        rows = [f"{name},{name}{i},{size}" for i in range(150)
                for name, size in (("bed", "1.6x1x2.1"), ("wardrobe", "1.3x2x0.6"))]
        self.add(self.write("art.csv", "\n".join(["name,prefab,size", *rows])))
        first = self.furnish("bedroom")
        [index] = (self.site.home / "cache/added-1").iterdir()
        whole = index.read_bytes()
        for damaged in (whole[:len(whole) // 2], whole.replace(b"bed", b"bad"), b""):
            index.write_bytes(damaged)
            self.assertEqual(self.furnish("bedroom"), first)

    def test_a_pack_is_reviewed_over_http_and_then_added(self):
        pack = write_pack(self.scratch / "pack")
        paths = [path for path in sorted(pack.rglob("*")) if path.is_file()]
        with self.site.serve() as server:
            hashes = server.call("packs/files", {"contents": [
                base64.b64encode(path.read_bytes()).decode() for path in paths]})["hashes"]
            files = [{"path": str(path.relative_to(self.scratch)), "hash": blob}
                     for path, blob in zip(paths, hashes)]
            review = server.call("packs/review", {"files": files})
            bedroom = next(place for place in review["places"] if place["place"] == "bedroom")
            self.assertIn("curtain", bedroom["lacks"])
            self.assertIn("dresser", bedroom["stood_in_for"])
            self.assertNotIn("mine", self.site.attempt("assets", "libraries").stdout)
            manifest = review["manifest"].replace("floor lamp", "coat rack")
            server.call("packs", {"files": files, "manifest": manifest, "library": "mine"})
            with self.assertRaisesRegex(Exception, "must be like pack/models/chair.glb"):
                server.call("packs/review", {"files": [{"path": "../a.obj", "hash": hashes[0]}]})
        self.assertIn("XP_lamp_standing", self.site.attempt("assets", "search", "coat rack").stdout)

    def test_the_reference_pack_furnishes_rooms_with_no_placeholder(self):
        output = self.add(reference("data/packs/kaykit-furniture"))
        self.assertEqual((len(readings(output)), " *" in output, "turned" in output),
                         (53, False, False))
        for place, thing in (("bedroom", "bed"), ("living room", "sofa")):
            scene = self.furnish(place)
            self.assertIn(thing, [placed["category"] for placed in scene["placements"]])
            self.assertEqual({model["credit"]["library"] for model in scene["models"]}, {"mine"})
