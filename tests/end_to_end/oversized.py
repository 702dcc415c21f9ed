"""Inputs just past each limit of docs/limits.md, and those that are within one in bytes alone."""

import gzip
import json
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain, repeat
from pathlib import Path

MIB = 1 << 20
# No refusal may need more.
MEMORY_CAP = 768 * MIB

Writer = Callable[[Path], object]


@dataclass
class Case:
    name: str
    command: str  # Its words are split at spaces.
    refusal: str  # Words of the message.
    files: dict[str, Writer] = field(default_factory=dict)

    def prepare(self, folder: Path) -> list[str]:
        for name, write in self.files.items():
            write(folder / name)
        return self.command.split(" ")


def text(*parts: str | Iterable[str]) -> Writer:
    whole = [[part] if isinstance(part, str) else part for part in parts]
    return lambda path: path.write_text("".join(chain(*whole)))


def each(pattern: str, count: int) -> Iterable[str]:
    """`pattern` with each number below `count` in place of its @."""
    return (pattern.replace("@", str(number)) for number in range(count))


def data(**fields: object) -> Writer:
    return text(json.dumps(fields))


def hollow(size: int) -> Writer:
    """Takes no room on the disk."""
    def write(path: Path) -> None:
        with path.open("wb") as file:
            file.truncate(size)

    return write


def packed_blanks(path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("chair.obj", "w") as member:
            member.writelines(repeat(b" " * MIB, 201))


def scene_cases() -> list[Case]:
    room = {"width": 4, "depth": 4, "height": 2.5}
    box = {"id": "box", "category": "box"}
    own = "scene office --room in.json"
    return [
        Case("prompt", "scene " + "a" * 16385, "16384 bytes"),
        Case("room's side", "scene office --size 101x4", "100 m"),
        Case("restarts", "scene office --restarts 1000001", "1000000"),
        Case("threads", "scene office --threads 257", "256"),
        Case("picture", "scene office --picture-size 4097x16", "4096"),
        Case("doors", own, "limit of 100", {"in.json": data(doors=[{}] * 101)}),
        Case("own objects", own, "limit of 500", {"in.json": data(objects=[box] * 501)}),
        Case("object's id", own, "100 bytes", {"in.json": data(objects=[{"id": "a" * 101}])}),
        Case("JSON file", own, str(32 * MIB), {"in.json": hollow(32 * MIB + 1)}),
        Case("endless JSON file", "place /dev/zero", str(32 * MIB)),
        Case("JSON objects", "place in.json", "500000 items",
             {"in.json": text('{"objects": [', "{}," * 11_000_000, "{}]}")}),
        Case("JSON texts", own, "500000 items",
             {"in.json": text('{"objects": [], "sources": [', '"",' * 11_000_000, '""]}')}),
        Case("Tiled map", own, "1000000 items",
             {"in.json": text('{"layers": [', "{}," * 1_000_000, "{}]}")}),
        Case("JSON depth", "place in.json", "must be an object", {"in.json": text("[" * MIB)}),
        Case("objects to place", "place in.json", "limit of 20000",
             {"in.json": data(room=room, objects=[box] * 20_001)}),
        Case("relations", "place in.json", "limit of 100000",
             {"in.json": data(room=room, relations=[{}] * 100_001)}),
        Case("placements", "render in.json --formats glb", "100000",
             {"in.json": data(format=1, room=room, placements=[box] * 100_001)}),
    ]


def table_cases() -> list[Case]:
    batch, votes = "batch in.csv --out out", "task,worker,label\n"
    relations = "place,subject,object,worker,label\n"
    return [
        Case("batch file", batch, str(256 * MIB), {"in.csv": hollow(256 * MIB + 1)}),
        Case("batch rows", batch, "1000000 rows", {"in.csv": text("prompt\n", "a\n" * 9_000_000)}),
        Case("batch seeds", batch, "1000000 scenes",
             {"in.csv": text("prompt,seed\nbar,1-600000\npub,1-600000\n")}),
        Case("header's line", batch, "no header", {"in.csv": text("a\n" * 100, "prompt\nbar\n")}),
        Case("votes file", "votes aggregate in.csv", str(512 * MIB),
             {"in.csv": hollow(512 * MIB + 1)}),
        Case("cells of a row", "votes aggregate in.csv", "20000 cells",
             {"in.csv": text(votes, "," * 9_000_000)}),
        Case("labels", "votes aggregate in.csv", "2000",
             {"in.csv": text(votes, each("t,w@,label @\n", 2001))}),
        Case("votes to import", "votes import in.csv", "2000000 rows",
             {"in.csv": text(relations, "bar,a,b,w,under\n" * 2_000_001)}),
        Case("name in a vote", "votes import in.csv", "200 bytes",
             {"in.csv": text(relations, "bar,a,b,", "w" * 201, ",under\n")}),
        Case("tokens file", "serve --grpc 0 --http 0 --tokens-file in.csv", str(MIB),
             {"in.csv": hollow(MIB + 1)}),
    ]


def knowledge_cases() -> list[Case]:
    facts, start = "knowledge import in.facts", "format: 1\n"
    return [
        Case("facts file", facts, str(16 * MIB), {"in.facts": hollow(16 * MIB + 1)}),
        Case("line of facts", facts, "2000 bytes", {"in.facts": text(start, "a" * 2001)}),
        Case("things in facts", facts, "50000 things",
             {"in.facts": text(start, each("thing: t@\n", 50_001))}),
        Case("lines of a thing", facts, "2000 lines",
             {"in.facts": text(start, "thing: t\n", "traits: loose\n" * 1_000_000)}),
        Case("synonyms", facts, "limit of 100",
             {"in.facts": text(start, "thing: t\n", each("also called: t@\n", 101))}),
        Case("faults in facts", facts, "and more", {"in.facts": text(start, "a\n" * 8_000_000)}),
        Case("unknown kinds", facts, "and more",
             {"in.facts": text(start, each("thing: t@\nkind of: k@\n", 50_000))}),
        Case("line of edges", "knowledge import in.csv.gz", str(4 * MIB),
             {"in.csv.gz": lambda path: path.write_bytes(gzip.compress(b"a" * MIB) * 4096)}),
        Case("names in edges", "knowledge import in.csv", "1200000",
             {"in.csv": text(each("IsA,a@,b@\n", 600_001))}),
        Case("reply of the API", "knowledge import in.json", str(16 * MIB),
             {"in.json": text("[" * (16 * MIB + 1))}),
        Case("depth of a reply", "knowledge import in.json", "2000000 names",
             {"in.json": text("[" * (16 * MIB))}),
    ]


def asset_cases() -> list[Case]:
    corners = "v 0 0 0\nv 1 0 0\nv 0 1 1\n"
    return [
        Case("model file", "assets add in.glb", "limit", {"in.glb": hollow(200 * MIB + 1)}),
        Case("model in a zip", "assets add in.zip", "200 MB", {"in.zip": packed_blanks}),
        Case("triangles", "assets add in.obj", "2000000",
             {"in.obj": text(corners, "f 1 2 3\n" * 2_000_001)}),
        Case("model's side", "assets add in.obj --size 101x1x1", "100", {"in.obj": text(corners)}),
        Case("manifest", "assets add in.csv", "50000",
             {"in.csv": text("name,prefab\n", "bed,a\n" * 50_001)}),
        Case("words to search", "assets search " + "a" * 201, "200 bytes"),
    ]


DOMAIN = """(define (domain house) (:requirements :strips)
  (:predicates (player ?a) (character ?a) (at ?a ?b) (connected ?a ?b))
  (:action go :parameters (?who ?from ?to)
    :precondition (and (character ?who) (at ?who ?from) (connected ?from ?to))
    :effect (and (not (at ?who ?from)) (at ?who ?to))))"""


def house(doors: list[tuple[int, int]], props: int = 0) -> str:
    """A problem of DOMAIN, whose player is to walk from the first room to the last."""
    rooms = 1 + max(chain(*doors))
    return "".join(chain(
        ["(define (problem one) (:domain house) (:objects ann"], each(" r@", rooms),
        each(" p@", props), [")\n(:init (player ann) (character ann) (at ann r0)\n"],
        (f"(connected r{a} r{b}) (connected r{b} r{a})\n" for a, b in doors),
        each("(at p@ r0)", props), [f") (:goal (at ann r{rooms - 1})))"]))


def corridor(rooms: int) -> list[tuple[int, int]]:
    return [(room - 1, room) for room in range(1, rooms)]


def story_cases() -> list[Case]:
    def case(name: str, verb: str, refusal: str, problem: Writer) -> Case:
        return Case(name, f"{verb} d.pddl p.pddl", refusal,
                    {"d.pddl": text(DOMAIN), "p.pddl": problem})

    ring = [(room, (room + step) % 400) for room in range(400) for step in range(1, 7)]
    return [
        case("PDDL file", "plan", str(32 * MIB), hollow(32 * MIB + 1)),
        case("PDDL words", "plan", "4000000 words", text("a " * (16 * MIB))),
        case("PDDL depth", "plan", "200 deep", text("(" * MIB)),
        case("PDDL name", "plan", "500 bytes", text("a" * 501)),
        case("story file", "play", str(MIB), hollow(MIB + 1)),
        case("locations", "world", "holds 500", text(house(corridor(501)))),
        case("connections", "world", "holds 2000", text(house(ring))),
        case("neighbours", "world", "64", text(house([(0, room) for room in range(1, 66)]))),
        case("props", "world", "holds 1000", text(house(corridor(2), props=1001))),
    ]


def cases() -> list[Case]:
    return [*scene_cases(), *table_cases(), *knowledge_cases(), *asset_cases(), *story_cases()]
