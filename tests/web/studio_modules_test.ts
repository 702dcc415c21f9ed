// The modules of the studio that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";
import type { Room } from "@proto/space";
import { WALKER_RADIUS } from "@space";

import {
  distance,
  endsOf,
  footprintOf,
  outlineOf,
  sizeAsItLies,
  wallBehind,
  wallsOf,
} from "../../web/room/floor_plan";
import { Footing } from "../../web/room/footing";
import { groundAt } from "../../web/room/land";
import { partOf, type SpacePlan, spacesOf } from "../../web/room/spaces";
import { clearance, entrance, obstaclesOf, passageAhead, walk } from "../../web/room/walking";
import { counted, metres, percent, wording } from "../../web/shell/words";
import { LAST_SEED, originOf, readAddress, requestOf, urlOf } from "../../web/studio/address";
import { aftermath, nudge, togglePin, turn } from "../../web/studio/changes";
import { completePrompt, completeThing } from "../../web/studio/completion";
import { piecesOf, thingsOf } from "../../web/studio/phrases";

const door = { wall: "North", offset: 1, width: 1 };
const room = { width: 5, depth: 4, height: 2.6, outline: [], doors: [door], windows: [] } as never;

function thing(id: string, x: number, z: number, more: Partial<Placement> = {}): Placement {
  const size = { width: 2, height: 1, depth: 1 };
  const position = { x, y: 0, z };
  return { id, category: id, position, yaw: 0, size, support: "floor", ...more } as Placement;
}

const sceneOf = (placements: Placement[], more: object = {}): Scene =>
  ({ room, placements, unplaced: [], pinned: [], connections: [], ...more }) as never;

const doorstep = entrance(sceneOf([]), spacesOf(sceneOf([]))[0] as SpacePlan);

const read = (url: string) => readAddress(new URL(url, "http://localhost"));

const assertNear = (actual: { x: number; z: number }, x: number, z: number): void =>
  assert(distance(actual, { x, z }) < 0.03, `${JSON.stringify(actual)} is not near ${x}, ${z}`);

test("an address keeps the prompt, the seed, the versions, the view and the edits", () => {
  const origin = originOf({ prompt: "café & <b>#1 + 50%", seed: 0, knowledge: "k", library: "l" });
  const edits = [{ pin: "a&b=#" }, { add: { category: "c+d e" } }];
  const address = { origin, edits, view: "plan" as const };
  assert.deepEqual(read(urlOf(address)), { ...address, damaged: false });
  assert.equal(urlOf({ origin: originOf({ prompt: "inn" }) }), "/?prompt=inn&seed=1");
  assert.equal(urlOf({ origin: originOf({ scene: "abc" }), view: "orbit" }), "/?scene=abc");
  assert.equal(urlOf({ origin: originOf({}), edits }), "/");
});

test("an address keeps the direction and the storey, and sends no plan or paragraph to the server", () => {
  const plan = JSON.stringify({ room: { spaces: [{ id: "shop" }] } });
  const settings = {
    extent: "building",
    palette: "#8a3038,#c9a24a",
    camera: "1,2,3:0,0,0",
    look_seed: "0",
  };
  const origin = originOf({ prompt: "A café.\n".repeat(1500), plan, ...settings });
  const address = { origin, edits: [], view: "plan" as const, level: -1 };
  assert.deepEqual(read(urlOf(address)), { ...address, damaged: false });
  assert(urlOf(address).indexOf("#") < 200);
  const { extent, look_seed, room, period } = requestOf(origin).scene;
  assert.deepEqual(
    [extent, look_seed, room?.spaces?.length, period],
    ["BUILDING", 0, 1, undefined],
  );
});

test("phrases are cut by code points, lose none of the text, and find their things", () => {
  const phrase = (text: string, start: number, end: number, more = {}) => ({
    text,
    start,
    end,
    ids: [],
    things: [],
    relations: [],
    ...more,
  });
  const phrases = [
    phrase("<b>", 10, 13),
    phrase("a plan's", 0, 2),
    phrase("one bed", 2, 9, { things: [{ name: "bed" }] }),
    phrase("e ", 4, 6),
  ];
  const scene = sceneOf([thing("bed", 1, 1), thing("desk", 3, 3)], {
    prompt: "🛏 one bed <b>",
    phrases,
  });
  const pieces = piecesOf(scene);
  assert.deepEqual(
    pieces.map(({ text }) => text),
    ["🛏 ", "one bed", " ", "<b>"],
  );
  assert.deepEqual(
    pieces.map((piece) => piece.phrase && thingsOf(scene, piece.phrase)),
    [undefined, ["bed"], undefined, []],
  );
});

test("a toppled thing takes the floor that it lies on", () => {
  const size = { width: 1, height: 2, depth: 0.5 };
  const lying = (more: object) =>
    Object.values(sizeAsItLies(thing("case", 0, 0, { size, ...more }))).map((side) =>
      metres(side as number),
    );
  assert.deepEqual(lying({ pitch: -90 }), ["1", "0.5", "2"]);
  assert.deepEqual(lying({ roll: 90 }), ["2", "1", "0.5"]);
});

test("an opening in a slanted wall is measured from its low end, whichever way the outline runs", () => {
  const corners = [
    { x: 0, z: 0 },
    { x: 9, z: 0 },
    { x: 6, z: 4 },
    { x: 0, z: 4 },
  ];
  for (const outline of [corners, corners.toReversed()]) {
    const opening = { ...door, edge: 1, width: 4 } as never;
    const wall = wallsOf({ ...(room as Room), outline, doors: [opening] })[1];
    assert(wall);
    assertNear(endsOf(wall, opening)[0], 8.4, 0.8);
    assertNear(wall.inward, -0.8, -0.6);
  }
});

test("what is wrong in an address gives way to a default", () => {
  assert.equal(read("/?prompt=inn&seed=-3").origin.seed, 1);
  assert.equal(read("/?prompt=inn&seed=99999999999").origin.seed, LAST_SEED);
  assert.equal(read("/?prompt=inn&view=x").view, "orbit");
  for (const edits of ['[{"pin":', '{"pin":"bed"}']) {
    assert.deepEqual(read(`/?prompt=inn#edits=${edits}`), {
      ...read("/?prompt=inn"),
      damaged: true,
    });
  }
});

test("a nudge stays in the room, a turn within a circle, and a pin toggles", () => {
  const scene = sceneOf([thing("bed", 4.9, 0.1), thing("desk", 1, 1)], { pinned: ["bed"] });
  assert.deepEqual(nudge("bed", { x: 0.5, z: 0.2 })(scene), {
    move: { id: "bed", position: { x: 5, y: 0, z: 0.3 } },
  });
  assert.equal(nudge("gone", { x: 1, z: 0 })(scene), undefined);
  assert.deepEqual(turn("bed", -15)(scene), { move: { id: "bed", yaw: 345 } });
  assert.deepEqual(togglePin("bed")(scene), { unpin: "bed" });
  assert.deepEqual(togglePin("desk")(scene), { pin: "desk" });
});

test("an edit's side effects are told, and nothing else", () => {
  const mug = (x: number) => thing("mug", x, 1, { support: "desk" });
  const before = sceneOf([thing("desk", 1, 1), mug(1), thing("bed", 3, 3)]);
  const move = { move: { id: "desk" } };
  const moved = [thing("desk", 2, 1), mug(2)];
  assert.equal(aftermath(move, before, sceneOf([...moved, thing("bed", 3, 3)])), "");
  assert.match(aftermath(move, before, sceneOf([...moved, thing("bed", 4, 3)])), /^1 thing moved/);
  const windowed = { ...before, room: { windows: [{}] } } as Scene;
  assert.match(
    aftermath({ resize: {} }, windowed, { ...before, room: undefined }),
    /1 window less/,
  );
  assert.match(aftermath({ remove: "desk" }, before, sceneOf([thing("bed", 3, 3)])), /^1 thing on/);
});

test("a place is completed, then its wishes, and then the things in them", () => {
  const names = (...list: string[]) => list.map((name) => ({ name, synonyms: [] }));
  const places = [...names("barracks", "bar", "wine bar"), { name: "inn", synonyms: ["barn inn"] }];
  const known = { places, things: names("piano", "grand piano", "plant"), sites: [] };
  assert.deepEqual(completePrompt(known, "Ba"), ["bar", "barracks", "wine bar", "barn inn"]);
  assert.deepEqual(completePrompt(known, "small barr"), ["small barracks"]);
  assert(completePrompt(known, "inn").includes("inn with a "));
  assert.deepEqual(completePrompt(known, "inn with a pl"), ["inn with a plant"]);
  assert.deepEqual(completePrompt(known, "<b>("), []);
  assert.deepEqual(completeThing(known, " PIA"), ["piano", "grand piano"]);
});

test("walls face into a room whichever way its outline runs", () => {
  const outline = [0, 0, 4, 0, 4, 2, 2, 2, 2, 4, 0, 4].flatMap((x, i, all) =>
    i % 2 ? [] : { x, z: all[i + 1] ?? 0 },
  );
  for (const corners of [outline, outline.toReversed()]) {
    const walls = wallsOf({ ...(room as Room), outline: corners, doors: [] });
    assert.deepEqual(wallBehind(walls, { x: 3, z: 1.9 }, { x: 0, z: -1 })?.start, { x: 2, z: 2 });
    assert.deepEqual(wallBehind(walls, { x: 1.9, z: 3 }, { x: -1, z: 0 })?.start, { x: 2, z: 2 });
  }
});

test("a thing at yaw 90 faces east", () => {
  const [backLeft, , frontRight] = outlineOf(footprintOf(thing("bed", 3, 2, { yaw: 90 })));
  assert(backLeft && frontRight);
  assertNear(backLeft, 2.5, 3);
  assertNear(frontRight, 3.5, 1);
});

test("a walker is stopped by furniture, slides along walls, and passes rugs and lamps", () => {
  const rug = thing("rug", 1.5, 1, { size: { width: 2, height: 0.01, depth: 1 } });
  const lamp = thing("lamp", 1.5, 1.5, { position: { x: 1.5, y: 2, z: 1.5 } });
  const obstacles = obstaclesOf(sceneOf([thing("bed", 1.5, 3), rug, lamp]));
  assertNear(doorstep, 1.5, 0.4);
  assertNear(walk(obstacles, doorstep, { x: 0, z: 9 }), 1.5, 2.5 - WALKER_RADIUS);
  assertNear(walk(obstacles, doorstep, { x: 2, z: -2 }), 3.5, WALKER_RADIUS);
});

test("no walk ends in a thing or beyond a wall", () => {
  const obstacles = obstaclesOf(sceneOf([thing("a", 1.3, 2, { yaw: 30 }), thing("b", 3.6, 2.6)]));
  let at = doorstep;
  for (let step = 0; step < 500; step++) {
    at = walk(obstacles, at, { x: 2 * Math.sin(step * step), z: 2 * Math.cos(step * step) });
    assert(clearance(obstacles, at) >= 0.9 * WALKER_RADIUS);
    assert(at.x > 0 && at.x < 5 && at.z > 0 && at.z < 4);
  }
});

/** A hall, and south of it a cell, with a doorway in the middle and a passage in their north walls. */
function twoSpaces(placements: Placement[]): Scene {
  const space = (id: string, z: number, wallZ: number) => {
    const walls = [0, 3].map((x) => ({ x, z: wallZ, width: 2, depth: 0.2 }));
    return { id, details: { room, bounds: { x: 0, z, width: 5, depth: 4 }, walls } };
  };
  const end = (location: string, z: number) => ({
    location,
    pose: { position: { x: 1, z }, yaw: 0 },
  });
  const passage = { kind: "PASSAGE", width: 1, from: end("hall", -0.2), to: end("cell", 4.2) };
  const spaces = [space("hall", 0, 4), space("cell", 4.4, 4.2)];
  const more = {
    room: undefined,
    spaces,
    connections: [passage],
    things: [],
    kept: [],
    dropped: [],
  };
  return sceneOf(placements, more);
}

test("in a site a walker goes through doorways and passages, and not through walls", () => {
  const site = twoSpaces([]);
  const obstacles = obstaclesOf(site);
  assertNear(walk(obstacles, { x: 2.5, z: 3 }, { x: 0, z: 3 }), 2.5, 6);
  assertNear(walk(obstacles, { x: 1, z: 3 }, { x: 0, z: 3 }), 1, 4 - WALKER_RADIUS);
  assert.equal(passageAhead(site, { x: 1, z: 0.2 }, { x: 0, z: -1 })?.beyond.location, "cell");
  assert.equal(passageAhead(site, { x: 1, z: 0.2 }, { x: 1, z: 0 }), undefined);
});

test("in a site a thing stays in its space, whose part has no border and no other's things", () => {
  const site = twoSpaces([
    thing("cell:bed", 3, 4.5, { space: "cell" }),
    thing("cell:tree", 0, 5, { space: "cell", wild: true }),
    thing("hall:desk", 1, 1, { space: "hall" }),
  ]);
  assert.deepEqual(nudge("cell:bed", { x: 0, z: -1 })(site)?.move?.position, {
    x: 3,
    y: 0,
    z: 4.4,
  });
  assert.deepEqual(
    partOf(site, "cell").placements.map(({ id }) => id),
    ["cell:bed"],
  );
});

test("numbers and labels are put into words", () => {
  assert.deepEqual([counted(1, "job"), counted("1200", "job")], ["1 job", "1,200 jobs"]);
  assert.deepEqual([percent(0.29), percent(0.999), metres(4.5001)], ["29%", "99%", "4.5"]);
  assert.deepEqual([wording("on_top", "wall"), wording("next_to", "bed")], ["fixed to", "next to"]);
});

test("a walker follows a slope, and stops at a cliff and at the site's edge", () => {
  const row = [0, 50, 100, 400];
  const grid = { x: 0, z: 0, cell: 1, columns: 4, rows: 2, centimetres: [...row, ...row] };
  const footing = new Footing([], (at) => groundAt(grid, at));
  const up = footing.climb({ x: 0.25, y: 0.125, z: 0.5 }, { x: 2.95, z: 0.5 });
  assert(up.x > 1.85 && up.x <= 2, `${up.x}`);
  assert(Math.abs(up.y - up.x / 2) < 1e-6);
  assert(footing.climb(up, { x: -3, z: 0.5 }).x > -0.05);
});
