"""Rooms as independent judges see them, from the triangles of their GLBs."""

import json
import subprocess

from judges import judge
from product import ProductTest, gltf_errors, read_scene, reference, shared_scene

EVERYDAY_ROOMS = (("kitchen", 2), ("bedroom", 1), ("living room", 1), ("office", 3),
                  ("restaurant", 1))


def everyday_scenes():
    return [shared_scene(place, seed) for place, seed in EVERYDAY_ROOMS]


class JudgedRooms(ProductTest):
    def assert_sound(self, *folders):
        for folder, report in zip(folders, judge(*folders)):
            with self.subTest(report["scene"]):
                self.assertEqual(report["faults"], {})
                self.assertGreaterEqual(report["objects"], 15)
                things = read_scene(folder)["placements"]
                self.assertTrue({thing["support"] for thing in things}
                                & {thing["id"] for thing in things})
                self.assertLess(report["placeholders"], report["objects"] / 10)

    def test_everyday_rooms_are_sound(self):
        self.assert_sound(*everyday_scenes())

    def test_rooms_of_rows_and_aisles_are_sound(self):
        self.assert_sound(*map(shared_scene, ("classroom", "church", "library")))

    def test_rooms_of_equipment_are_sound(self):
        self.assert_sound(*map(shared_scene, ("bathroom", "gym", "hospital ward")))

    def test_rooms_for_games_are_sound(self):
        self.assert_sound(*map(shared_scene, ("tavern", "dungeon", "spaceship bridge")))

    def test_the_papers_algorithm_breaks_no_law_of_physics(self):
        self.succeed("scene", "bedroom", "--algorithm", "paper", "--formats", "glb")
        faults = judge(self.scratch)[0]["faults"]
        self.assertEqual({kind: faults[kind] for kind in ("collision", "outside", "support")
                          if kind in faults}, {})

    def test_khronos_validator_finds_no_error(self):
        self.assertEqual(gltf_errors(*(folder / "scene.glb" for folder in everyday_scenes())), [])

    def test_the_reference_problems_are_placed_without_fault(self):
        problems = sorted(reference("data/layouts").glob("*.json"))
        self.assertTrue(problems)
        for problem in problems:
            with self.subTest(problem.name):
                text = self.succeed("place", problem).stdout
                verdict = subprocess.run(
                    [reference("tools/check-layout"), problem, self.write("layout.json", text)],
                    capture_output=True, text=True, check=False)
                self.assertEqual(verdict.returncode, 0, verdict.stdout + verdict.stderr)
                if not problem.name.startswith("crowded"):
                    layout = json.loads(text)
                    self.assertEqual(layout["unplaced"] + layout["dropped"], [])
