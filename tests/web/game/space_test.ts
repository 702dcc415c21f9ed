// Paths, collisions, doors and lines of sight, on a floor of two rooms.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Connection, World } from "@proto/world";

import { chanceOf } from "../../../web/game/chance";
import { Door } from "../../../web/game/level/door";
import { distance, type Point } from "../../../web/game/level/ground";
import { Navigation } from "../../../web/game/level/navigation";
import { SightLines } from "../../../web/game/level/sight_lines";
import { slide } from "../../../web/game/level/sliding";

const EAST = Math.PI / 2;
const [COLUMNS, ROWS] = [84, 40];
/** The wall between the rooms is at x 4…4.4, with an opening at z 2.4…3.6. */
const walls = [
  { x: 4, z: 0, width: 0.4, depth: 2.4 },
  { x: 4, z: 3.6, width: 0.4, depth: 0.4 },
];
const DOORWAY = { x: 4.2, z: 3 };

function runs(): number[] {
  const lengths = [0];
  for (let i = 0; i < COLUMNS * ROWS; i++) {
    const [x, z] = [(i % COLUMNS) / 10, Math.floor(i / COLUMNS) / 10];
    const isFree =
      x >= 0.2 && x < 8.2 && z >= 0.2 && z < 3.8 && (x < 3.8 || x >= 4.6 || (z >= 2.6 && z < 3.4));
    if (Number(isFree) === lengths.length % 2) lengths.push(0);
    lengths.push((lengths.pop() ?? 0) + 1);
  }
  return lengths;
}

const world = {
  tile: 0.4,
  navigation: { cell: 0.1, radius: 0.2, columns: COLUMNS, rows: ROWS, runs: runs(), storey: 0 },
  other_navigation: [],
  areas: [0, 4.4].map((x, i) => ({
    name: ["west", "east"][i],
    storey: 0,
    walls,
    border: [],
    floor: [{ x, z: 0, width: 4, depth: 4 }],
  })),
} as unknown as World;
const navigation = new Navigation(world);

function walkEast(from: Point, allows = (_: Point, to: Point) => navigation.isFree(to)): Point {
  let point = from;
  for (let i = 0; i < 200; i++) point = slide(point, EAST, 0.025, allows);
  return point;
}

test("a path goes through the opening, on free floor, and only within its areas", () => {
  const chance = chanceOf("paths");
  for (let i = 0; i < 30; i++) {
    const [from, to] = [0.3, 4.7].map((x) => ({
      x: x + 3.4 * chance(),
      z: 0.3 + 3.4 * chance(),
    })) as [Point, Point];
    const path = navigation.path(from, to, ["west", "east"]) ?? [];
    assert.deepEqual(path.at(-1), to);
    assert(path.length <= 4 && path.every((corner) => navigation.isFree(corner)));
    const corners = [from, ...path];
    const crossing = path.findIndex(({ x }) => x > DOORWAY.x);
    const [a, b] = corners.slice(crossing) as [Point, Point];
    assert(Math.abs(a.z + ((b.z - a.z) * (DOORWAY.x - a.x)) / (b.x - a.x) - DOORWAY.z) < 0.45);
  }
  assert.equal(navigation.path({ x: 1, z: 1 }, { x: 8, z: 1 }, ["west"]), undefined);
});

test("a walker stops at a wall, and is helped round the jamb of a door", () => {
  assert(distance(walkEast({ x: 3, z: 1 }), { x: 3.8, z: 1 }) < 0.03);
  assert(walkEast({ x: 3, z: 2.35 }).x > 6);
});

test("a door blocks the way and the view exactly while it is shut", () => {
  const end = (yaw: number): object => ({ pose: { position: DOORWAY, yaw } });
  const door = new Door(
    {
      kind: "ADJOINING",
      width: 1.2,
      from: end(270),
      to: end(90),
    } as Connection,
    [],
  );
  const sightLines = new SightLines(world);
  for (const isShut of [false, true, false]) {
    door.isShut = isShut;
    sightLines.setDoor(DOORWAY, EAST, 1.2, isShut);
    const { x } = walkEast(
      { x: 3, z: 3 },
      (from, to) => navigation.isFree(to) && !door.blocks(from, to),
    );
    assert.equal(x < DOORWAY.x, isShut);
    assert.equal(sightLines.isClear({ x: 3, z: 3 }, { x: 6, z: 3 }), !isShut);
    assert(!sightLines.isClear({ x: 3, z: 1 }, { x: 6, z: 1 }));
  }
});
