// Where a person can walk in a layout. It has no three.js.

import type { Scene } from "@proto/scene";
import { HEAD_HEIGHT, STEP_HEIGHT, WALKER_RADIUS } from "@space";

import * as plan from "./floor_plan";
import {
  hasLand,
  isOpen,
  type Level,
  type SpacePlan,
  spacesOf,
  spacesOn,
  type Threshold,
  thresholdsOf,
} from "./spaces";

// In metres.
export const EYE_HEIGHT = 1.62;
const STRIDE = WALKER_RADIUS / 2;
/** From the middle of a passage's wall to a walker who is taken through it. */
const AT_PASSAGE = 0.55;

/** A site's walls have gaps for its doorways. A lone room's door leads nowhere, and has none. */
function barriersOf({ details, walls }: SpacePlan): plan.Footprint[] {
  const slants = walls.some(({ along }) => along.x * along.z !== 0);
  if (details && !slants) return details.walls.map(plan.footprintAround);
  return walls.flatMap((wall) => {
    const gaps = details ? wall.doors.toSorted((a, b) => a.offset - b.offset) : [];
    const starts = [0, ...gaps.map(({ offset, width }) => offset + width)];
    return starts.map((from, i) => {
      const to = gaps[i]?.offset ?? wall.length;
      const centre = plan.ahead(wall.start, wall.along, (from + to) / 2);
      return { centre, front: wall.inward, halfWidth: (to - from) / 2, halfDepth: 0 };
    });
  });
}

/** The walls and things that stop a walker whose feet are at `y`: those between ankles and head. */
export function obstaclesOf(scene: Scene, y = 0): plan.Footprint[] {
  const isInTheWay = (low: number, height: number): boolean =>
    low < y + HEAD_HEIGHT && low + height > y + STEP_HEIGHT;
  // Things in the open are felt for as the building is, since one walks under a tree or an arch.
  const open = new Set<string | undefined>(
    spacesOf(scene).flatMap((space) => (hasLand(space) ? space.id : [])),
  );
  const things = scene.placements.filter(
    (thing) =>
      !open.has(thing.space) &&
      !thing.prop?.portable &&
      isInTheWay(thing.position?.y ?? 0, plan.sizeAsItLies(thing).height),
  );
  const spaces = spacesOf(scene).filter(({ elevation, room }) =>
    isInTheWay(elevation, Math.max(room.height, HEAD_HEIGHT)),
  );
  return [...spaces.flatMap(barriersOf), ...things.map(plan.footprintOf)];
}

function nearestPoint(print: plan.Footprint, point: plan.Point): plan.Point {
  const own = plan.toOwn(print, point);
  return plan.toRoom(print, {
    x: plan.between(own.x, -print.halfWidth, print.halfWidth),
    z: plan.between(own.z, -print.halfDepth, print.halfDepth),
  });
}

export function clearance(obstacles: plan.Footprint[], point: plan.Point): number {
  return Math.min(...obstacles.map((print) => plan.distance(nearestPoint(print, point), point)));
}

/** Where a walker ends who sets out by `step`, sliding along whatever is met. */
export function walk(all: plan.Footprint[], from: plan.Point, step: plan.Point): plan.Point {
  const length = Math.hypot(step.x, step.z);
  const obstacles = all.filter((print) => clearance([print], from) < length + 2 * WALKER_RADIUS);
  const strides = Math.ceil(length / STRIDE);
  let at = from;
  for (let stride = 0; stride < strides; stride++) {
    let next = plan.ahead(at, step, 1 / strides);
    for (const print of obstacles) {
      const touch = nearestPoint(print, next);
      const gap = plan.distance(touch, next);
      if (gap > 0 && gap < WALKER_RADIUS) {
        next = plan.ahead(touch, plan.minus(next, touch), WALKER_RADIUS / gap);
      }
    }
    // One thing may have pushed the walker into another.
    const allowed = Math.min(0.9 * WALKER_RADIUS, clearance(obstacles, at));
    if (clearance(obstacles, next) >= allowed) at = next;
  }
  return at;
}

/** The passage that one at `point` walks into by `step`, if any. */
export function passageAhead(
  scene: Scene,
  point: plan.Point & { y?: number },
  step: plan.Point,
): Threshold | undefined {
  return thresholdsOf(scene).find(({ isPassage, doorway, point: centre, width }) => {
    const front = plan.facing(doorway.pose?.yaw ?? 0);
    const { x, z } = plan.toOwn({ centre, front, halfWidth: 0, halfDepth: 0 }, point);
    const isTowards = plan.dot(step, front) < -0.5 * Math.hypot(step.x, step.z);
    const isLevel = Math.abs((doorway.pose?.position?.y ?? 0) - (point.y ?? 0)) < HEAD_HEIGHT;
    return isPassage && isLevel && isTowards && z > 0 && z < AT_PASSAGE && Math.abs(x) < width / 2;
  });
}

/** Just inside the front door or the first, off the stairs, or else where there is room to stand. */
export function entrance(scene: Scene, space: SpacePlan): plan.Point {
  const outer = scene.land?.entrance?.position;
  if (outer && isOpen(space)) return plan.pointOf(outer);
  const ways = scene.connections.flatMap(({ from, to, between }) =>
    [from, to].flatMap((end) => (end?.location === space.id ? { end, between } : [])),
  );
  const way = ways.find(({ between }) => between.includes("outside")) ?? ways[0];
  if (way?.end.inside) return plan.pointOf(way.end.inside);
  for (const wall of space.walls) {
    const door = wall.doors[0];
    if (!door) continue;
    const sill = plan.ahead(wall.start, wall.along, door.offset + door.width / 2);
    return plan.ahead(sill, wall.inward, 2 * WALKER_RADIUS);
  }
  return space.details?.spawns[0]?.position ?? plan.middleOf(space.bounds);
}

/** Where a walk on this level begins: with the player, at the front door, or where the stairs arrive. */
export function firstSpace(scene: Scene, level: Level): SpacePlan | undefined {
  const player = scene.cast?.characters.find(({ name }) => name === scene.cast?.player);
  const ids = [
    player?.location,
    ...scene.connections.flatMap(({ between }) => (between.includes("outside") ? between : [])),
    ...scene.connections.flatMap(({ between, kind }) => (kind === "STAIRS" ? between : [])),
  ];
  const spaces = spacesOn(scene, level);
  if (level === "outside") return spaces.find(isOpen) ?? firstSpace(scene, 0);
  return ids.flatMap((id) => spaces.find((space) => space.id === id) ?? [])[0] ?? spaces[0];
}
