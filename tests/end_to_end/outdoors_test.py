"""Places in the open: from a prompt to a site, its buildings and its edits."""

import json
import math

from judges import judge
from product import ROOT, SHARED, ProductTest, read_scene
from sites import Site


def of_kind(scene, word):
    return [thing for thing in scene["placements"] if thing["category"].endswith(word)]


def where(thing):
    return thing["position"]["x"], thing["position"]["z"]


def height_under(scene, thing):
    grid = scene["land"]["heights"]
    column, row = (round(value / grid["cell"]) for value in where(thing))
    return grid["centimetres"][row * grid["columns"] + column] / 100


def distance_to(course, point):
    return min(math.dist((corner["x"], corner["z"]), point) for corner in course)


class Outdoors(ProductTest):
    def test_a_camp_takes_its_land_from_its_setting_and_rings_its_fire(self):
        camp = self.layout("bandit camp in a forest", "--threads", 1)
        self.assertEqual(camp, self.layout("bandit camp in a forest", "--threads", 2))
        self.assertEqual(camp["land"]["cover"]["material"], "forest floor")
        self.assertGreater(len(of_kind(camp, " tree")), 20)
        [fire] = of_kind(camp, "campfire")
        tents = of_kind(camp, "ridge tent")
        self.assertGreater(len(tents), 2)
        for tent in tents:
            (x, z), yaw = where(tent), math.radians(tent["yaw"])
            gap = math.dist((x, z), where(fire))
            ahead = (x + gap * math.sin(yaw), z + gap * math.cos(yaw))
            self.assertLess(math.dist(ahead, where(fire)), 0.5)
        for thing in camp["placements"]:
            if thing["support"] == "terrain":
                self.assertAlmostEqual(thing["position"]["y"], height_under(camp, thing), delta=0.5)
        self.assertFalse([model for model in camp["models"] if model["placeholder"]])

    def test_the_judge_finds_no_fault_in_a_small_site(self):
        self.succeed("scene", "a meadow with a pond, a tent and a bench", "--size", "16x14",
                     "--formats", "json,glb", "--out", self.out)
        [report] = judge(self.out)
        self.assertEqual(report["faults"], {})
        self.assertLessEqual({"tent", "bench"}, {name.split()[-1] for name in report["categories"]})

    def test_a_prompt_adds_counts_places_and_removes(self):
        park = self.layout("a park with three benches by the pond and a fountain, without a fence")
        [pond] = park["land"]["waters"]
        benches = of_kind(park, "park bench")
        self.assertEqual((len(benches), len(of_kind(park, "fountain"))), (3, 1))
        for bench in benches:
            self.assertLess(distance_to(pond["outline"], where(bench)), 5)
        self.assertEqual(park["land"]["fences"], [])
        self.assertEqual({phrase["state"] for phrase in park["phrases"]}, {"KEPT"})

    def test_a_building_is_a_shell_until_its_rooms_are_asked_for(self):
        shell = self.layout("a cottage with a garden and a pond")
        self.assertEqual([space["id"] for space in shell["spaces"]], ["outdoors"])
        self.assertTrue(shell["lots"][0]["shell"])
        self.assertEqual(len(shell["land"]["waters"]), 1)

        home = self.layout("a cottage with a garden and two bedrooms")
        self.assertEqual([space["place"] for space in home["spaces"]].count("bedroom"), 2)
        [door] = [way["to"] for way in home["connections"]
                  if "outdoors" in way["between"] and "to" in way]
        paths = [corner for way in home["land"]["ways"] for corner in way["course"]]
        self.assertLess(distance_to(paths, where(door["pose"])), 2)

    def test_an_avenue_runs_from_the_street_to_the_door(self):
        hotel = self.layout("hotel", "--extent", "site")
        [street] = [way for way in hotel["land"]["ways"] if way["kind"] == "STREET"]
        [avenue] = [way for way in hotel["land"]["ways"] if way["width"] == 3.4]
        lot = hotel["lots"][0]
        [way_in] = [way for way in lot["shell_connections"] if "outside" in way["between"]]
        door = where(way_in.get("to", way_in.get("from"))["pose"])
        door = tuple(a + b for a, b in zip(door, where(lot["pose"])))
        self.assertLess(distance_to(avenue["course"], door), 1)
        self.assertLess(max(at["z"] for at in avenue["course"]), street["course"][0]["z"])

    def test_stands_close_round_a_pitch_but_for_its_gate(self):
        stadium = self.layout("soccer stadium", "--extent", "site")
        self.assertEqual(len(of_kind(stadium, "stadium corner")), 4)
        ring = of_kind(stadium, "stadium stand") + of_kind(stadium, "stadium gate")
        for yaw, axis, count in ((0, "x", 7), (90, "z", 5), (180, "x", 7), (270, "z", 5)):
            side = sorted(thing["position"][axis] for thing in ring if thing.get("yaw", 0) == yaw)
            self.assertEqual([round(b - a, 2) for a, b in zip(side, side[1:])], [8] * (count - 1))

    def test_a_dam_stands_in_its_river_and_holds_a_lake_above_it(self):
        dam = self.layout("dam", "--extent", "site")
        [wall] = of_kind(dam, "dam wall")
        [lake] = [water for water in dam["land"]["waters"] if water["outline"]]
        [river] = [water for water in dam["land"]["waters"] if water["course"]]
        self.assertAlmostEqual(wall["position"]["y"], river["course"][0]["y"], delta=0.3)
        self.assertLess(wall["position"]["y"] + 8, lake["level"])
        self.assertLess(lake["level"], wall["position"]["y"] + wall["size"]["height"])
        shore = max(corner["z"] for corner in lake["outline"])
        for x in range(0, dam["ground"]["width"], 3):
            self.assertGreater(height_under(dam, {"position": {"x": x, "z": shore}}), lake["level"])

    def test_a_trench_is_cut_into_the_ground_and_climbs_out(self):
        trench = self.layout("trench", "--extent", "site")
        heights = [at.get("y", 0) for at in trench["land"]["ways"][0]["course"]]
        self.assertLess(heights[len(heights) // 2], -1.7)
        self.assertGreater(min(heights[0], heights[-1]), -0.3)
        self.assertLess(max(wall["position"]["y"] for wall in of_kind(trench, "revetment")), -1.4)

    def test_steps_are_not_built_through_what_stands_beside_a_way(self):
        site = Site(self.scratch / "home")
        site.run("knowledge", "import", self.write("own.facts", """format: 1
site: tilted yard
  size: 20 x 20
  relief: sloped, 9 high
  way: avenue, 3 wide
  put: sundial, at 56 50
"""))
        site.run("scene", "tilted yard", "--formats", "json", "--out", self.out)
        yard = read_scene(self.out)
        [sundial] = of_kind(yard, "sundial")
        flights = [way for way in yard["land"]["ways"] if way["kind"] == "STEPS"]
        self.assertTrue(flights)
        for flight in flights:
            zs = [at.get("z", 0) for at in flight["course"]]
            self.assertFalse(min(zs) < sundial["position"]["z"] < max(zs))

    def test_nothing_stands_behind_a_terrace_that_leaves_no_way_round(self):
        scene = self.layout("exterior balcony", "--extent", "site", "--seed", 301)
        xs = sorted(lot["pose"]["position"]["x"] for lot in scene["lots"])
        self.assertLess(xs[0], 0.5, "the seed is chosen for a row from edge to edge")
        back = min(lot["pose"]["position"]["z"] for lot in scene["lots"])
        self.assertTrue(all(where(table)[1] > back for table in of_kind(scene, "patio table")))

    def test_rooms_and_buildings_keep_their_extent(self):
        for prompt in ("tavern", "market", "a bedroom overlooking the sea", "house"):
            listed = json.loads(self.succeed("expand", prompt, "--json").stdout)
            self.assertNotIn("landscape", listed, prompt)
        yard = self.layout("tavern", "--extent", "site")
        self.assertEqual([lot["place"]["name"] for lot in yard["lots"]], ["tavern"])

    def test_season_climate_and_size_are_directed(self):
        woods = self.layout("a forest in winter", "--climate", "boreal", "--size", "120x30")
        direction = woods["place"]["direction"]
        self.assertEqual((direction["season"], direction["climate"]), ("winter", "boreal"))
        self.assertEqual((woods["ground"]["width"], woods["ground"]["depth"]), (120, 30))
        self.assertTrue(of_kind(woods, "spruce tree"))
        self.assertFalse(of_kind(woods, "oak tree"))

    def test_what_makes_no_site_is_refused(self):
        for status, words, *arguments in (
                (1, "nobody can stand in the sky", "sky"),
                (1, "names no place in the open", "happiness", "--extent", "site"),
                (2, "spring, summer, autumn, winter", "park", "--season", "monsoon"),
                (2, "from 8 to 500", "park", "--size", "5x5"),
                (2, "to 100 m", "kitchen", "--size", "200x5")):
            self.refuse(status, words, "scene", *arguments, "--out", self.out)

    def test_a_fault_in_a_site_names_its_line(self):
        for words, line in (('"pnd" is no kind of water', "water: pnd"),
                            ('"nearby" is no clause', "put: barrel, nearby"),
                            ('no thing is called "zorb"', "grow: zorb")):
            facts = self.write("own.facts", f"format: 1\nsite: glen of mine\n  {line}\n")
            self.refuse(2, f"own.facts:3: {words}", "knowledge", "import", facts)

    def test_things_are_edited_and_the_land_stays(self):
        camp = self.layout("bandit camp in a forest")
        [fire] = of_kind(camp, "campfire")
        tent = of_kind(camp, "ridge tent")[0]
        with Site(SHARED / "home").serve() as server:
            def edit(*edits):
                return server.call("edit", {"scene": camp, "edits": list(edits)})

            moved = edit({"remove": fire["id"]},
                         {"add": {"category": "sundial", "pose": {"position": fire["position"]}}},
                         {"add": {"category": "wheelbarrow"}}, {"rearrange": {"seed": 3}})
            with self.assertRaisesRegex(Exception, "would run into"):
                edit({"move": {"id": fire["id"], "position": tent["position"]}})
        [sundial] = of_kind(moved, "sundial")
        self.assertEqual(where(sundial), where(fire))
        self.assertAlmostEqual(sundial["position"]["y"], fire["position"]["y"], delta=0.05)
        self.assertEqual((of_kind(moved, "campfire"), len(of_kind(moved, "wheelbarrow"))), ([], 1))
        self.assertEqual(moved["land"], camp["land"])
        self.assertIn(tent, moved["placements"])
        self.assertNotEqual(of_kind(moved, " tree"), of_kind(camp, " tree"))

    def test_new_land_keeps_what_is_pinned(self):
        camp = self.layout("camp", "--season", "autumn")
        tent = of_kind(camp, "ridge tent")[0]
        with Site(SHARED / "home").serve() as server:
            def edit(*edits):
                return server.call("edit", {"scene": camp, "edits": [{"pin": tent["id"]}, *edits]})

            anew, wider = edit({"reseed": 7}), edit({"resize": {"width": 60}})
            with self.assertRaisesRegex(Exception, "pinned beyond the new edge"):
                edit({"resize": {"width": 8, "depth": 8}})
        self.assertEqual((anew["ground"], anew["seed"]), (camp["ground"], 7))
        self.assertNotEqual(anew["land"]["heights"], camp["land"]["heights"])
        self.assertEqual(wider["ground"], {**camp["ground"], "width": 60})
        for scene in (anew, wider):
            [kept] = [thing for thing in scene["placements"] if thing["id"] == tent["id"]]
            self.assertEqual((where(kept), kept["model"]), (where(tent), tent["model"]))
            self.assertAlmostEqual(kept["position"]["y"], height_under(scene, kept), delta=0.1)
            self.assertEqual(scene["place"]["direction"], camp["place"]["direction"])

    def test_unsound_land_is_refused_by_its_field(self):
        yard = self.layout("meadow", "--size", "10x10")
        grid = yard["land"]["heights"]
        for words, land in (
                ("land.heights", {"heights": {**grid, "columns": 2_000_000_000}}),
                ("land.heights.cell", {"heights": {**grid, "cell": "NaN"}}),
                ("land.ways[0].course has 0 points", {"ways": [{"width": 1}]}),
                ("land.fences[0].line.x", {"fences": [{"line": [{"x": 1e30}, {"x": "NaN"}]}]})):
            saved = self.write("bad.json", {**yard, "land": {**yard["land"], **land}})
            self.refuse(2, words, "render", saved, "--formats", "glb", "--out", self.scratch / "no")

    def test_a_batch_of_sites_lays_out_whole(self):
        facts = (ROOT / "data/knowledge/sites/town.facts").read_text().splitlines()
        names = [line.removeprefix("site: ") for line in facts if line.startswith("site: ")]
        self.write("sites.csv", "prompt,extent\n" + "".join(f"{name},site\n" for name in names))
        self.succeed("batch", self.scratch / "sites.csv", "--formats", "json", "--out", self.out)
        for folder in self.out.glob("*/scene.json"):
            scene = read_scene(folder.parent)
            self.assertGreater(len(scene["placements"]), 15, scene["prompt"])
            self.assertLess(len(scene["unplaced"]), 3, scene["prompt"])
