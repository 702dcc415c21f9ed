"""A job for each kind of input, at any size."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from oversized import DOMAIN, Case, Writer, corridor, data, each, house, text


@dataclass
class Job:
    name: str
    usual: int
    at: Callable[[int], Case]
    needs_models: bool = False
    changes_the_store: bool = False


def run(command: str, files: dict[str, Writer] | None = None) -> Case:
    return Case("", command, "", files or {})


def floor(square_metres: float) -> str:
    return "{0:.1f}x{0:.1f}".format(math.sqrt(square_metres))


def picture(pixels: int) -> Case:
    height = round(math.sqrt(pixels * 9 / 16))
    return run(f"scene office --formats png --picture-size {height * 16 // 9}x{height}")


def own_objects(count: int) -> Case:
    objects = [{"id": f"o{number}", "category": ("crate", "barrel", "stool", "plant")[number % 4]}
               for number in range(count)]
    return run(f"scene storeroom --formats json,glb --room in.json --size {floor(2 * count)}",
               {"in.json": data(objects=objects)})


def tables_and_chairs(count: int) -> Case:
    def piece(number: int) -> dict[str, object]:
        side = 0.45 if number % 5 else 1.2
        return {"id": f"o{number}", "category": "chair" if number % 5 else "table",
                "size": {"width": side, "height": 0.8, "depth": side}}

    relations = [{"subject": f"o{number}", "label": label, "object": f"o{number - number % 5}"}
                 for number in range(count) if number % 5 for label in ("next_to", "faces")]
    side = math.sqrt(3 * count)
    return run("place in.json", {"in.json": data(
        room={"width": side, "depth": side, "height": 3}, relations=relations,
        objects=[piece(number) for number in range(count)])})


def labels(count: int) -> Case:
    chance = random.Random(1)
    tasks = (chance.randrange(count // 5) for _ in range(count))
    rows = (f"t{task},w{chance.randrange(count // 200)},l{(task + (chance.random() < 0.2)) % 8}\n"
            for task in tasks)
    return run("votes aggregate in.csv", {"in.csv": text("task,worker,label\n", rows)})


def relation_votes(count: int) -> Case:
    chance = random.Random(1)
    rows = (f"{chance.choice(('bar', 'office'))},thing {chance.randrange(count // 20)},"
            f"{chance.choice(('table', 'wall'))},w{chance.randrange(count // 50)},next_to\n"
            for _ in range(count))
    return run("votes import in.csv", {"in.csv": text("place,subject,object,worker,label\n", rows)})


def sheet(triangles: int) -> Case:
    side = round(math.sqrt(triangles / 2)) + 1
    corners = (f"v {x / side} {0.5 + math.sin(9 * x / side) * math.cos(7 * z / side) / 4} "
               f"{z / side}\n" for z in range(side) for x in range(side))
    faces = (f"f {n} {n + side} {n + side + 1} {n + 1}\n"
             for n in range(1, side * (side - 1)) if n % side)
    return run("assets add table.obj", {"table.obj": text(corners, faces)})


def story(command: str, rooms: int, steps: int = 0) -> Case:
    there_and_back = ("(go ann r0 r1)\n", "(go ann r1 r0)\n")
    walk = (f"(go ann r{a} r{b})\n" for a, b in corridor(rooms))
    return run(command, {"d.pddl": text(DOMAIN), "p.pddl": text(house(corridor(rooms))),
                         "plan": text(walk), "typed": text(there_and_back * (steps // 2))})


JOBS = [
    Job("`scene`: square metres", 30,
        lambda size: run(f"scene office --formats json,glb --size {floor(size)}"), True),
    Job("`scene`: your own objects", 20, own_objects, True),
    Job("`scene`: restarts", 1024,
        lambda size: run(f"scene kitchen --formats json --restarts {size}"), True),
    Job("`scene`: pixels", 640 * 360, picture, True),
    Job("`place`: objects", 200, tables_and_chairs),
    Job("`batch`: rows", 50, lambda size: run(
        "batch in.csv --formats json --out out",
        {"in.csv": text("prompt,seed\n", each("bedroom,@\n", size))}), True),
    Job("`votes aggregate`: votes", 100_000, labels),
    Job("`votes import`: votes", 10_000, relation_votes, changes_the_store=True),
    Job("`knowledge import`: edges", 50_000, lambda size: run(
        "knowledge import in.csv", {"in.csv": text(each("AtLocation,a@,b@\n", size))}),
        changes_the_store=True),
    Job("`knowledge import`: things", 5000, lambda size: run(
        "knowledge import in.facts",
        {"in.facts": text("format: 1\n", each("thing: t@\nkind of: table\n", size))}),
        changes_the_store=True),
    Job("`assets add`: triangles", 20_000, sheet, changes_the_store=True),
    Job("`assets add`: prefabs", 5000, lambda size: run(
        "assets add in.csv",
        {"in.csv": text("name,prefab,width,height,depth\n", each("bed,p@,1,1,2\n", size))}),
        changes_the_store=True),
    Job("`plan`: rooms to cross", 1000, lambda size: story("plan d.pddl p.pddl", size)),
    Job("`validate`: steps", 5000, lambda size: story("validate d.pddl p.pddl plan", size)),
    Job("`play`: turns", 500, lambda size: story("play d.pddl p.pddl", 10, size)),
]
