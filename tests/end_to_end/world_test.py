"""`diorama world` and POST /v1/worlds."""

import base64
import itertools
import json
import math
import random
import re
import shutil
import subprocess
import urllib.error
import urllib.request
from collections import Counter

from glb import read_nodes
from product import (DIORAMA, PATIENCE, ROOT, SMALL_PICTURE, ProductTest, environment, gltf_errors,
                     reference)
from world_map import WorldMap

BASE_CASE = [ROOT / "data/stories/base-case" / name for name in ("domain.pddl", "prob01.pddl")]
PLACES = ("kitchen", "bedroom", "office", "woods", "cave", "sand", "street", "zzyzx")
DOMAIN = """(define (domain house)
  (:predicates (player ?a) (character ?a) (at ?a ?b) (connected ?a ?b) (type ?a ?b) (has ?a ?b))
  (:action go :parameters (?who ?from ?to)
    :precondition (and (character ?who) (at ?who ?from) (connected ?from ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to))))"""

CLIMBING = DOMAIN.replace("(has ?a ?b)", "(above ?a ?b) (below ?a ?b) (up ?a ?b) (exit ?a ?b ?c)")[
    :-1] + """
  (:action climb :parameters (?who ?from ?way ?to)
    :precondition (and (character ?who) (at ?who ?from)
                       (or (up ?from ?to) (up ?to ?from) (exit ?from ?way ?to)))
    :effect (and (not (at ?who ?from)) (at ?who ?to))))"""


def both_ways(pairs):
    return " ".join(f"(connected {a} {b}) (connected {b} {a})" for a, b in pairs)


def connected_graph(count, extra, chance):
    pairs = {(chance.randrange(room), room) for room in range(1, count)}
    pairs |= {tuple(sorted(chance.sample(range(count), 2))) for _ in range(extra)}
    return [(f"r{a}", f"r{b}") for a, b in sorted(pairs)]


def named(items):
    return {item["name"]: item for item in items}


class Worlds(ProductTest):
    def story(self, objects, facts, domain=DOMAIN):
        problem = f"""(define (problem one) (:domain house) (:objects ann {objects})
          (:init (player ann) (character ann) {facts}) (:goal (player ann)))"""
        return self.write("domain.pddl", domain), self.write("problem.pddl", problem)

    def graph_story(self, pairs, facts=""):
        rooms = sorted({room for pair in pairs for room in pair})
        return self.story(" ".join(rooms), f"(at ann {rooms[0]}) {both_ways(pairs)} {facts}")

    def world(self, files, *flags, formats="json"):
        self.succeed("world", *files, "--out", self.out, "--formats", formats, *flags)
        return json.loads((self.out / "world.json").read_text())

    def assert_things_in_reach(self, world):
        plan = WorldMap(world)
        areas = named(world["areas"])
        for thing in world["props"] + world["characters"]:
            if not thing["location"]:
                continue
            start = areas[thing["location"]]["spawns"][0]["position"]
            self.assertTrue(plan.reaches(start)(thing["stand"]), thing["name"])
            if thing["relation"] in ("at", "on"):
                at, size = thing["pose"]["position"], thing["size"]
                self.assertEqual(plan.area_at(at), thing["location"])
                self.assertLess(math.dist(*((p["x"], p["z"]) for p in (at, thing["stand"]))),
                                0.81 + math.hypot(size["width"], size["depth"]) / 2)

    def assert_laid_out(self, world, pairs):
        plan = WorldMap(world)
        self.assertEqual(plan.claims.max(), 1)
        self.assertEqual(plan.openings(), Counter(map(frozenset, pairs)))
        reaches = plan.reaches(named(world["characters"])[world["player"]]["pose"]["position"])
        for area in world["areas"]:
            self.assertTrue(area["corridor"] or area["spawns"], area["name"])
            self.assertTrue(all(reaches(spawn["position"]) for spawn in area["spawns"]))
        for way in world["connections"]:
            self.assertTrue(reaches(way["from"]["inside"]) and reaches(way["to"]["inside"]))
        self.assert_things_in_reach(world)

    def assert_judged_sound(self):
        verdict = subprocess.run([reference("tools/check-site"), self.out / "world.glb"],
                                 capture_output=True, text=True, check=False)
        self.assertEqual(verdict.returncode, 0, verdict.stdout + verdict.stderr)

    def test_random_graphs_get_an_opening_for_each_connection_and_no_other(self):
        for seed, (count, extra) in enumerate(
                [(2, 0), (4, 4), (7, 2), (9, 20), (14, 0), (20, 8), (50, 15)]):
            with self.subTest(seed=seed):
                chance = random.Random(seed)
                pairs = connected_graph(count, extra, chance)
                types = " ".join(f"(type r{i} {chance.choice(PLACES)})" for i in range(count))
                self.assert_laid_out(self.world(self.graph_story(pairs, types), "--seed", seed),
                                     pairs)

    def test_a_graph_that_fits_no_plane_gets_marked_passages(self):
        pairs = list(itertools.combinations("abcde", 2))
        world = self.world(self.graph_story(pairs))
        self.assert_laid_out(world, pairs)
        marks = [way["mark"] for way in WorldMap(world).passages()]
        self.assertEqual(marks, list("ABC"[:max(len(marks), 1)]))

    def test_a_room_grows_for_its_many_neighbours(self):
        pairs = [("hub", f"r{i}") for i in range(20)]
        world = self.world(self.graph_story(pairs))
        self.assert_laid_out(world, pairs)
        self.assertEqual(WorldMap(world).passages(), [])

    def test_base_case_has_its_doors_places_and_things(self):
        world = self.world(BASE_CASE, *SMALL_PICTURE, formats="json,glb,png")
        ways = {frozenset((way["from"]["location"], way["to"]["location"])): way
                for way in world["connections"]}
        self.assertEqual(len(ways), 6)
        self.assert_laid_out(world, ways)
        cell = ways[frozenset(("hub", "cell"))]
        self.assertEqual((cell["door"], cell["closed"], cell["door_style"]),
                         ("cell-door", True, "bars"))
        self.assertFalse(ways[frozenset(("hub", "gatehouse"))]["has_door"])
        areas = named(world["areas"])
        self.assertEqual(areas["cell"]["scene"]["place"]["name"], "prison cell")
        self.assertEqual((areas["outside"]["terrain"], areas["cavern"]["terrain"]),
                         ("woods", "cave"))
        self.assertEqual(world["notes"], [])
        self.assertEqual(named(world["props"])["card"]["category"], "key card")
        kinds = {node.extras["id"]: node.kind for node in read_nodes(self.out / "world.glb")}
        self.assertEqual([kinds[name] for name in ("card", "cell-door", "jane")],
                         ["object", "door", "character"])
        self.assertEqual((self.out / "world.png").read_bytes()[16:24],
                         bytes([0, 0, 0, 160, 0, 0, 0, 90]))
        self.assertEqual(gltf_errors(self.out / "world.glb"), [])

    def storeys(self, objects, facts, *flags, domain=CLIMBING):
        world = self.world(self.story(objects, facts, domain), *flags)
        self.assert_laid_out(world, [way["between"] for way in world["connections"]])
        return [area["storey"] for area in world["areas"] if not area["corridor"]]

    def test_up_and_down_are_storeys_however_the_story_says_them(self):
        ways = "(at ann a) " + both_ways(["ab", "bc"])
        for objects, facts, storeys in (
                ("a b c", ways + "(above b a)", [0, 1, 1]),
                ("a b c", ways + "(below b c) (above c a) (below a b)", [0, 1, 2]),
                ("a b c", "(at ann a) (connected a b) (connected b a) (up b c)", [0, 0, 1]),
                ("a b c up down", "(at ann a) (exit a up b) (exit b down a) (exit b up c)",
                 [0, 1, 2]),
                ("crypt chapel", "(at ann crypt) (up crypt chapel)", [-1, 0]),
                ("woods cave", "(at ann woods) (up cave woods)", [0, -1]),
                ("cellar hall attic", "(at ann hall)" + both_ways(
                    [("hall", "cellar"), ("hall", "attic")]), [-1, 0, 1])):
            with self.subTest(facts):
                self.assertEqual(self.storeys(objects, facts), storeys)
        staging = self.write("staging.json", {"places": [{"names": ["c"], "storey": 3}]})
        self.assertEqual(self.storeys("a b c", ways, "--staging", staging), [0, 0, 3])

    def test_storeys_that_contradict_each_other_are_refused(self):
        staging = self.write("staging.json", {"places": [{"names": ["a", "b"], "storey": 1}]})
        for words, facts, *flags in (
                ("is both above and below", "(above a b) (above b c) (below a c)"),
                ("a is above b, but the staging", "(above a b)", "--staging", staging)):
            files = self.story("a b c", f"(at ann a) {both_ways(['ab', 'bc'])} {facts}", CLIMBING)
            self.refuse(2, words, "world", *files, *flags, "--out", self.out)

    def test_a_world_on_two_storeys_is_judged_sound(self):
        staging = self.write("staging.json", {"building": "sparse cottage"})
        files = self.story("pantry cellar key",
                           "(at ann pantry) (up cellar pantry) (at key cellar)", CLIMBING)
        self.world(files, "--staging", staging, formats="json,glb")
        self.assert_judged_sound()

    def test_a_manor_is_one_house_in_one_style(self):
        world = self.world([ROOT / "data/stories/hidden-will" / file.name for file in BASE_CASE])
        self.assert_laid_out(world, [way["between"] for way in world["connections"]])
        self.assertEqual(world["place"]["name"], "manor")
        self.succeed("render", self.out / "world.json", "--formats", "json", "--out", "again")
        self.assert_same_files(self.out, self.scratch / "again")
        areas = named(world["areas"])
        self.assertEqual(areas["hall"]["scene"]["place"]["name"], "manor entrance hall")
        self.assertGreater(areas["attic"]["storey"], 0)
        directions = [area["scene"]["place"]["direction"] for area in areas.values()
                      if not area["terrain"]]
        self.assertEqual({(each["period"], each["palette"]) for each in directions},
                         {("victorian", world["place"]["direction"]["palette"])})

    def test_the_period_is_the_designers_or_the_stagings_or_the_storys_own(self):
        staging = self.write("staging.json", {"building": "castle"})
        for facts, *flags in (("(type ann knight)",), ("", "--period", "medieval"),
                              ("", "--staging", staging)):
            world = self.world(self.graph_story([("barracks", "kitchen")], facts), *flags)
            for area in world["areas"]:
                self.assertEqual(area["scene"]["place"]["direction"]["period"], "medieval")
                things = " ".join(thing["category"] for thing in area["scene"]["placements"])
                self.assertNotRegex(things, "rifle|fridge|radio")

    def test_the_tiled_map_names_only_tiles_and_images_that_exist(self):
        world = self.world(BASE_CASE, formats="json,tmj")
        tiled = json.loads((self.out / "world.tmj").read_text())
        tiles = {0}
        for tileset in tiled["tilesets"]:
            tiles |= set(range(tileset["firstgid"], tileset["firstgid"] + tileset["tilecount"]))
            for image in tileset.get("tiles", [tileset]):
                width = int.from_bytes((self.out / image["image"]).read_bytes()[16:20])
                self.assertEqual(width, image["imagewidth"])
        layers = named(tiled["layers"])
        for layer in layers.values():
            used = layer.get("data") or [thing.get("gid", 0) for thing in layer["objects"]]
            self.assertLessEqual(set(used), tiles)
        for way in world["connections"]:
            middle = way["from"]["pose"]["position"]
            column, row = (int(middle[axis] / world["tile"]) for axis in "xz")
            self.assertEqual(layers["walls"]["data"][row * tiled["width"] + column], 0)
        # Tiled puts the point that the tileset names at x and y, and turns clockwise around it.
        self.assertEqual(named(tiled["tilesets"])["things"]["objectalignment"], "center")
        pixels = tiled["tilewidth"] / world["tile"]
        for prop in (prop for prop in world["props"] if prop.get("pose")):
            drawn, pose = named(layers["props"]["objects"])[prop["name"]], prop["pose"]
            self.assertAlmostEqual(drawn["x"], pose["position"]["x"] * pixels, delta=0.1)
            self.assertAlmostEqual(drawn["y"], pose["position"]["z"] * pixels, delta=0.1)
            self.assertAlmostEqual(drawn["rotation"], -pose["yaw"], delta=0.1)

    def test_the_files_are_the_same_on_any_number_of_threads(self):
        files = self.graph_story([("kitchen", "woods"), ("kitchen", "office")])
        for threads in ("1", "3"):
            self.succeed("world", *files, "--out", threads, "--threads", threads, *SMALL_PICTURE)
        self.assert_same_files(self.scratch / "1", self.scratch / "3")

    def test_a_type_and_then_a_name_chooses_the_place(self):
        world = self.world(self.graph_story([("kitchen", "bedroom2"), ("kitchen", "zzyzx")],
                                            "(type kitchen office)"))
        self.assertEqual({area["name"]: area["scene"]["place"]["name"] for area in world["areas"]},
                         {"kitchen": "office", "bedroom2": "bedroom", "zzyzx": "plain room"})
        self.assertEqual([note.split()[0] for note in world["notes"]], ["zzyzx"])

    def test_a_prop_rests_on_what_the_story_says_indoors_and_out(self):
        for place in ("office", "woods"):
            world = self.world(self.story(
                f"{place} table key", f"(at ann {place}) (at table {place}) (on key table)"))
            key = named(world["props"])["key"]
            self.assertEqual(key["support"], "table", place)
            self.assertGreater(key["pose"]["position"]["y"], 0.3)
            self.assert_things_in_reach(world)

    def test_a_location_in_the_open_is_the_site_that_it_names(self):
        pairs = [("graveyard", "harbour"), ("graveyard", "tavern")]
        world = self.world(self.story(
            "graveyard harbour tavern key anchor",
            f"(at ann tavern) (at key graveyard) (at anchor harbour) {both_ways(pairs)}"))
        self.assert_laid_out(world, pairs)
        graveyard, harbour, tavern = world["areas"][:3]
        self.assertNotIn("outdoors", tavern)
        graves = [thing for thing in graveyard["scene"]["placements"]
                  if "grave" in thing["category"] and thing["support"] == "terrain"]
        self.assertGreater(len(graves), 5)
        self.assertTrue(graveyard["outdoors"]["land"]["fences"])
        [sea] = harbour["outdoors"]["land"]["waters"]
        self.assertEqual(sea["kind"], "SEA")
        for spawn in harbour["spawns"]:
            self.assertGreater(spawn["position"]["y"], sea["level"])

    def test_a_sea_leaves_the_exits_of_its_location_on_land(self):
        pairs = [("beach", other) for other in ("forest", "meadow", "graveyard")]
        world = self.world(self.story(
            "beach forest meadow graveyard", f"(at ann beach) {both_ways(pairs)}"))
        self.assert_laid_out(world, pairs)
        land = world["areas"][0]["outdoors"]["land"]
        self.assertEqual([water["kind"] for water in land["waters"]], ["SEA"])
        self.assertNotIn("BRIDGE", [way.get("kind") for way in land.get("ways", [])])

    def test_a_terrain_that_a_staging_file_defines_is_laid_out(self):
        size = {"width": 0.6, "height": 0.5, "depth": 0.6}
        staging = self.write("staging.json", {
            "places": [{"names": ["b"], "terrain": "quarry"}],
            "terrains": [{"name": "quarry", "area": 120, "edge_height": 0.8,
                          "ground": {"material": "earth", "colour": "#aa8866"},
                          "edge": {"material": "granite"},
                          "border": [{"model": "shrub", "size": size, "amount": 1}],
                          "scatter": [{"model": "crate", "size": size, "amount": 3,
                                       "aligned": True}]}]})
        world = self.world(self.graph_story(["ab"]), "--staging", staging, formats="json,glb")
        self.assert_laid_out(world, ["ab"])
        quarry = named(world["areas"])["b"]
        land = quarry["outdoors"]["land"]
        self.assertEqual((land["cover"]["colour"], land["fences"][0]["height"]), ("#aa8866", 0.8))
        self.assertGreater(Counter(thing["category"] for thing in quarry["border"])["shrub"], 15)
        self.assertEqual([thing["category"] for thing in quarry["scene"]["placements"]],
                         ["crate"] * 4)

    def test_locations_lie_by_the_storys_compass(self):
        story = self.write("walk.story", """The Hall is a room. The player is in the Hall.
            The Study is north of the Hall. The Garden is south of the Hall.
            The Kitchen is east of the Hall. The Pantry is east of the Kitchen.
            The story ends when the player is in the Pantry.""")
        box = {area["name"]: area["bounds"] for area in self.world([story])["areas"]}
        for first, then in (("study", "hall"), ("hall", "garden")):
            self.assertLess(box[first]["z"] + box[first]["depth"], box[then]["z"])
        for first, then in (("hall", "kitchen"), ("kitchen", "pantry")):
            self.assertLess(box[first]["x"] + box[first]["width"], box[then]["x"])

    def test_a_large_prop_is_made_to_fit_what_it_is_on(self):
        world = self.world(self.story("study pedestal statue",
                                      "(at ann study) (at pedestal study) (on statue pedestal)"))
        self.assertEqual(named(world["props"])["statue"]["support"], "pedestal")

    def test_props_that_crowd_a_room_are_all_there_and_what_gave_way_is_listed(self):
        swords = [f"sword{i}" for i in range(40)]
        files = self.story("study " + " ".join(swords), "(at ann study) " + " ".join(
            f"(at {sword} study)" for sword in swords))
        world = self.world(files)
        self.assert_things_in_reach(world)
        scene = world["areas"][0]["scene"]
        self.assertGreater(len(scene["placements"]), 20)
        accounted = {thing["category"] for thing in scene["placements"] + scene["unplaced"]}
        self.assertLessEqual({"desk"}, accounted)
        self.assertLessEqual(accounted,
                             {why["category"] for why in scene["things"] if why["reason"]})
        self.assertTrue(all(thing["reason"] for thing in scene["unplaced"]))

    def test_a_stated_size_is_kept_and_a_note_says_where_it_cannot_be(self):
        staging = self.write("staging.json", {"places": [
            {"names": ["a"], "prompt": "20 x 3.1 m gallery"},
            {"names": ["b"], "prompt": "4 x 6 m bedroom"}]})
        world = self.world(self.graph_story(["ab"]), "--staging", staging)
        self.assertEqual([(area["bounds"]["width"], area["bounds"]["depth"])
                          for area in world["areas"]], [(20, 3.2), (4, 6)])
        self.assertEqual(world["notes"],
                         ["a is 20 x 3.2 m, not 20 x 3.1, since floors lie on tiles of 0.2 m"])

    def test_a_prop_with_no_room_is_listed(self):
        staging = self.write("staging.json", {"places": [{"prompt": "2.4 x 2.4 m closet"}]})
        beds = [f"bed{i}" for i in range(4)]
        world = self.world(self.story("a " + " ".join(beds), "(at ann a) " + " ".join(
            f"(at {bed} a)" for bed in beds)), "--staging", staging)
        missing = [prop["name"] for prop in world["props"] if "pose" not in prop]
        self.assertGreaterEqual(len(missing), 2)
        unplaced = [thing["id"] for thing in world["areas"][0]["scene"]["unplaced"]]
        for name in missing:
            self.assertIn(name, unplaced)
            self.assertIn(f"a: there is no room for {name};", " ".join(world["notes"]))

    def test_a_saved_world_renders_to_the_same_files_with_engine_options(self):
        engine = ("--engine", "navmesh,colliders,spawns,lights")
        self.world(self.story("kitchen woods key", "(at ann kitchen) (at key kitchen) "
                              + both_ways([("kitchen", "woods")])), *engine,
                   formats="json,glb")
        nodes = {node.extras["id"]: node for node in read_nodes(self.out / "world.glb")}
        self.assertLessEqual({"navmesh", "collider", "spawn", "light"},
                             {node.kind for node in nodes.values()})
        saved = self.scratch / "world.json"
        saved.write_text((self.out / "world.json").read_text(), encoding="utf-16")
        self.succeed("render", saved, "--out", "again", "--formats", "glb", *engine)
        again = read_nodes(self.scratch / "again/world.glb")
        self.assertEqual({node.extras["id"] for node in again}, set(nodes))
        [key] = [node.extras for node in again if node.extras["id"] == "key"]
        for field in ("mass", "fixed", "tags"):
            self.assertEqual(key[field], nodes["key"].extras[field])

    def test_a_world_is_a_job_and_can_be_edited(self):
        files = self.story("kitchen woods key", "(at ann kitchen) (at key woods) "
                           + both_ways([("kitchen", "woods")]))
        world = self.world(files)
        _, call = self.serve()

        def ask(path, **body):
            return json.loads(call(path, **body))

        story = dict(zip(("domain", "problem"), (file.read_text() for file in files)))
        job = ask("jobs", request={"scene": {"story": story, "seed": 1}})
        call(f"jobs/{job['id']}/events")
        scene = ask("scenes/" + ask("jobs/" + job["id"])["files"]["scene"])
        self.assertEqual(ask("worlds", scene=scene)["world"], world)
        self.assertEqual(ask("worlds", scene=ask("worlds/scene", **world))["world"], world)

        woods = named(world["areas"])["woods"]
        spot = woods["spawns"][-1]["position"]
        edited = ask("edit", scene=scene, edits=[
            {"rearrange": {"seed": 5}, "space": "kitchen"},
            {"add": {"category": "barrel"}, "space": "woods"},
            {"move": {"id": "woods:key", "position": spot}}])
        after = ask("worlds", scene=edited)["world"]
        key = named(after["props"])["key"]["pose"]["position"]
        self.assertEqual((key["x"], key["z"]), (spot["x"], spot["z"]))
        self.assertEqual(named(after["areas"])["woods"]["outdoors"], woods["outdoors"])
        self.assertIn("woods:barrel_1", [thing["id"] for thing in edited["placements"]])
        self.assertNotEqual(after["navigation"], world["navigation"])
        self.assert_laid_out(after, [("kitchen", "woods")])
        again = [{"reseed": 5, "space": "woods"}, {"rearrange": {"seed": 5}, "space": "woods"}]
        anew = ask("worlds", scene=ask("edit", scene=edited, edits=again))["world"]
        self.assertNotEqual(named(anew["areas"])["woods"]["outdoors"], woods["outdoors"])
        self.assertEqual(named(anew["props"])["key"]["pose"]["position"]["x"], spot["x"])
        self.assert_laid_out(anew, [("kitchen", "woods")])
        self.assert_answers(400, "the story needs", call, "edit", scene=scene,
                            edits=[{"remove": "woods:key"}])

    def test_with_no_connection_predicate_the_moves_are_the_connections(self):
        files = self.story("a b c", "(at ann a) (chute a b) (chute b c) (chute c b)",
                           DOMAIN.replace("connected", "chute"))
        self.assertEqual(sorted((way["from"]["location"], way["to"]["location"], way["one_way"])
                                for way in self.world(files)["connections"]),
                         [("a", "b", True), ("b", "c", False)])

    def test_a_staging_file_maps_predicates_places_and_props(self):
        files = self.story("a b gizmo", f"(inside ann a) (inside gizmo b) {both_ways(['ab'])}",
                           DOMAIN.replace("(at ", "(inside "))
        staging = self.write("staging.json", {"predicates": {"at": ["inside"]},
                                              "places": [{"names": ["b"], "terrain": "sand"}],
                                              "props": [{"names": ["gizmo"], "model": "barrel"}]})
        world = self.world(files, "--staging", staging)
        self.assertEqual(named(world["areas"])["b"]["terrain"], "sand")
        self.assertEqual([(prop["location"], prop["category"]) for prop in world["props"]],
                         [("b", "barrel")])
        self.assert_laid_out(world, ["ab"])

    def test_bad_input_is_refused_and_nothing_is_written(self):
        domain, problem = self.graph_story(["ab"])
        staging = self.write("rules.json", {"places": [{"terrain": "zzyzx"}]})
        slip = self.write("slip.json", {"interface": [{"camera": "folow"}]})
        house = self.write("house.json", {"building": "zzyzx"})
        broken = self.write("broken.pddl", "(define (problem one)\n(:init")
        for words, *arguments in (
                ('slip.json: interface[0].camera "folow" is unknown', problem, "--staging", slip),
                ('rules.json: the terrain for a: "zzyzx" names', problem, "--staging", staging),
                ("house.json: building: ", problem, "--staging", house),
                ("broken.pddl:2", broken),
                ('the player "bob" is not in the story', problem, "--player", "bob"),
                ("--formats", problem, "--formats", "obj")):
            self.refuse(2, words, "world", domain, *arguments, "--out", self.out)
        self.refuse(2, "has no locations", "world", *self.story("", ""), "--out", self.out)
        self.refuse(2, "a world holds 500", "world", "--out", self.out,
                    *self.graph_story([(f"r{i}", f"r{i + 1}") for i in range(500)]))

    def serve(self, **changes):
        """Its gRPC address, and a function that calls its HTTP API."""
        server = self.enterContext(subprocess.Popen(
            [DIORAMA, "serve", "--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0"], text=True,
            env=environment(**changes), stderr=subprocess.PIPE))
        self.addCleanup(server.kill)
        addresses = {}
        for line in server.stderr:
            addresses.update(re.findall(r"(HTTP|gRPC) on ([\d.]+:\d+)", line))
            if len(addresses) == 2:
                break
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def call(path, **body):
            with opener.open(urllib.request.Request(
                    f"http://{addresses['HTTP']}/v1/{path}",
                    json.dumps(body).encode() if body else None,
                    {"Content-Type": "application/json"}), timeout=PATIENCE) as reply:
                return reply.read()

        return addresses["gRPC"], call

    def assert_answers(self, code, words, call, path, **body):
        with self.assertRaises(urllib.error.HTTPError) as caught:
            call(path, **body)
        self.assertEqual(caught.exception.code, code)
        self.assertIn(words, json.load(caught.exception)["message"])

    def test_the_shelf_is_read_anew_and_names_what_is_wrong_with_a_story(self):
        data = self.scratch / "data"
        shutil.copytree(ROOT / "data", data)
        _, call = self.serve(DIORAMA_DATA=str(data))
        first = json.loads(call("stories"))["stories"][0]
        self.assertEqual((first["campaign"]["title"], first["problems"], first["fault"]),
                         ("Base Case", 3, ""))
        self.assertEqual(json.loads(call("stories/base-case"))["problems"][0]["text"],
                         BASE_CASE[1].read_text())
        self.assert_answers(404, "use one of base-case", call, "stories/nothing")

        bad = json.dumps({"characters": [{"sight": {"range": 99, "angle": 60}}]})
        (data / "stories/base-case/staging.json").write_text(bad)
        words = "staging.json: characters[0].sight.range"
        self.assertIn(words, json.loads(call("stories"))["stories"][0]["fault"])
        self.assert_answers(400, words, call, "stories/base-case")
        self.assert_answers(400, words, call, "stagings/read", name="staging.json", text=bad)
        text = "; Ключ лежит на столе в старой библиотеке, а дверь заперта.\n"
        content = base64.b64encode(text.encode("cp1251")).decode()
        self.assertEqual(json.loads(call("stories/decode", content=content))["text"], text)

    def test_the_server_makes_the_world_that_the_command_does(self):
        files = self.graph_story([("kitchen", "woods")])
        world = self.world(files, formats="json,glb,tmj")
        address, call = self.serve()
        self.succeed("world", *files, "--out", "remote", "--formats", "json,glb,tmj",
                     "--server", address)
        self.assert_same_files(self.out, self.scratch / "remote")
        domain, problem = (file.read_text() for file in files)
        reply = json.loads(call("worlds", domain=domain, problem=problem, seed=1, glb=True))
        self.assertEqual(reply["world"], world)
        self.assertTrue(call("blobs/" + reply["files"][0]["hash"])
                        == (self.out / "world.glb").read_bytes())
        self.assert_answers(400, 'period "jurassic"', call, "worlds", domain=domain,
                            problem=problem, direction={"period": "jurassic"})
        self.assert_answers(400, "problem:1", call, "worlds", domain=domain, problem="(define")

    def test_the_stories_of_gme_become_worlds_with_all_in_reach(self):
        # `scripts/check stories` judges their triangles, and has the paper's other versions too.
        stories = reference("data/pddl/gme")
        for problem in [*sorted(stories.glob("*/prob01.pddl")),
                        stories / "basecase/vbase1/prob01.pddl"]:
            with self.subTest(problem.parent.name):
                self.assert_things_in_reach(self.world([problem.with_name("domain.pddl"), problem]))
