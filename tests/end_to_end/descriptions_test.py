"""How well rooms keep people's descriptions, as an independent judge sees them."""

import csv
import math
import re
import subprocess

from product import ProductTest, reference

EVERY = 12
# The goals are for the whole set, and a sample may fall short of one by so many standard errors.
CHANCE = 1.5
GOALS = {"answered": 1, "counts": 0.95, "colours": 0.92, "between things": 0.88,
         "to the room": 0.94, "whole": 0.6}


class Descriptions(ProductTest):
    def table(self, name, rows):
        with (self.scratch / name).open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        return self.scratch / name

    def test_a_sample_is_kept(self):
        with reference("data/descriptions/annotations.csv").open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))[::EVERY]
        requests = [{"id": row["ID"], "prompt": row["Description"]} for row in rows]
        self.succeed("batch", self.table("requests.csv", requests), "--formats", "glb",
                     "--out", self.out)
        verdict = subprocess.run([reference("tools/check-description"), "--misses",
                                  self.table("annotations.csv", rows), self.out],
                                 capture_output=True, text=True, check=True)
        tallies = re.findall(r"(.+): (\d+) of (\d+)", verdict.stdout)
        self.assertEqual({kind for kind, _, _ in tallies}, set(GOALS))
        for kind, kept, asked in tallies:
            goal, count = GOALS[kind], int(asked)
            least = goal - CHANCE * math.sqrt(goal * (1 - goal) / count)
            self.assertGreaterEqual(int(kept) / count, least, f"{kind}\n{verdict.stderr}")
