"""A scene keeps the models that it names, and a user the files that were added."""

import json
import shutil
from urllib.request import Request

from product import ProductTest
from sites import Redis, Site

FACES = ("1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6")


class AddedModels(ProductTest):
    def add_bed(self, site, paint):
        """Its material's name shows in a GLB."""
        corners = (f"v {x} {y} {z}" for z in (0, 2.1) for y in (0, 0.6) for x in (0, 1.6))
        self.write("bed.mtl", f"newmtl {paint}\nKd 1 0 0\n")
        site.run("assets", "add", self.write("bed.obj", "\n".join(
            ["mtllib bed.mtl", f"usemtl {paint}", *corners, *(f"f {face}" for face in FACES), ""])))

    def make_scene(self, site):
        site.run("scene", "bedroom", "--libraries", "mine", "--formats", "json", "--restarts", 1,
                 "--out", self.scratch / "room")
        return json.loads((self.scratch / "room/scene.json").read_text())

    def render_cold(self, site, scene):
        for folder in (site.home / "cache", *(site.home / "blobs").glob("??")):
            shutil.rmtree(folder, ignore_errors=True)
        return site.attempt("render", self.write("old.json", scene), "--formats", "glb",
                            "--out", self.scratch / "again")

    def drawn(self, site, scene):
        result = self.render_cold(site, scene)
        self.assertEqual((result.returncode, "note" in result.stderr), (0, False), result.stderr)
        return (self.scratch / "again/scene.glb").read_bytes()

    def test_a_scene_gets_its_own_model_after_that_is_replaced_or_removed(self):
        site = Site(self.scratch / "home")
        self.add_bed(site, "first-paint")
        scene = self.make_scene(site)
        first = self.drawn(site, scene)
        self.assertIn(b"first-paint", first)
        self.add_bed(site, "second-paint")
        self.assertEqual(self.drawn(site, scene), first)
        site.run("assets", "remove", "mine")
        for model in scene["models"]:
            model.pop("library_version", None)  # As 0.1.0 wrote it.
        self.assertEqual(self.drawn(site, scene), first)

        elsewhere = Site(self.scratch / "elsewhere")
        self.add_bed(elsewhere, "second-paint")
        self.assertIn("is not the scene's", self.render_cold(elsewhere, scene).stderr)

    def test_a_built_in_model_that_has_changed_is_the_new_one_with_a_note(self):
        site = Site(self.scratch / "home")
        site.run("scene", "prison cell", "--formats", "json", "--out", self.scratch / "room")
        text = (self.scratch / "room/scene.json").read_text()
        model = json.loads(text)["models"][0]
        result = self.render_cold(site, json.loads(text.replace(model["hash"], "0" * 32)))
        self.assertEqual(result.returncode, 0)
        self.assertIn(f'note: the model "{model["source"]}" has changed', result.stderr)

    def test_a_restored_cluster_has_the_originals_and_the_models_of_old_scenes(self):
        site = Site(self.scratch / "home")
        self.add_bed(site, "first-paint")
        scene = self.make_scene(site)
        self.add_bed(site, "second-paint")
        site.run("backup", self.scratch / "backup")
        with Redis(self.scratch / "redis") as redis:
            cluster = Site(self.scratch / "cluster", redis)
            cluster.run("restore", self.scratch / "backup")
            cluster.run("assets", "export", "mine/bed.obj", "--out", self.scratch / "back")
            for name in ("bed.obj", "bed.mtl"):
                self.assertEqual((self.scratch / "back" / name).read_bytes(),
                                 (self.scratch / name).read_bytes())
            with cluster.serve() as server:
                def fetch(path, body=None):
                    request = Request(f"http://{server.http}/v1/{path}",
                                      body and json.dumps(body).encode())
                    with server.opener.open(request) as reply:
                        return reply.read()

                bed = next(model for model in scene["models"] if model["source"] == "mine/bed.obj")
                self.assertIn(b"first-paint", fetch("models", bed))
                edited = server.call("edit", {"scene": scene, "edits": [{"rearrange": {}}]})
                glb = fetch("blobs/" + server.call("render", {"scene": edited, "glb": True})["glb"])
                self.assertEqual((b"first-paint" in glb, b"second-paint" in glb), (True, False))
