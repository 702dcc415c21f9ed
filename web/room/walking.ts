// Where a person can walk in a layout. It has no three.js.

import type { Scene } from "@proto/scene";
import { HEAD_HEIGHT, STEP_HEIGHT, WALKER_RADIUS } from "@space";

import * as plan from "./floor_plan";
import { type SpacePlan, spacesOf, type Threshold, thresholdsOf } from "./spaces";

// In metres.
export const EYE_HEIGHT = 1.62;
const STRIDE = WALKER_RADIUS / 2;
/** From the middle of a passage's wall to a walker who is taken through it. */
const AT_PASSAGE = 0.55;

/** A site's walls have gaps for its doorways. A lone room's door leads nowhere, and has none. */
function barriersOf({ details, walls }: SpacePlan): plan.Footprint[] {
  if (details) return details.walls.map(plan.footprintAround);
  return walls.map((wall) => ({
    centre: plan.ahead(wall.start, wall.along, wall.length / 2),
    front: wall.inward,
    halfWidth: wall.length / 2,
    halfDepth: 0,
  }));
}

/** All that stops a walker: the walls, and what stays between the ankles and the head. */
export function obstaclesOf(scene: Scene): plan.Footprint[] {
  const things = scene.placements.filter(({ position, size, prop }) => {
    const low = position?.y ?? 0;
    return low < HEAD_HEIGHT && low + (size?.height ?? 0) > STEP_HEIGHT && !prop?.portable;
  });
  return [...spacesOf(scene).flatMap(barriersOf), ...things.map(plan.footprintOf)];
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
  point: plan.Point,
  step: plan.Point,
): Threshold | undefined {
  return thresholdsOf(scene).find(({ isPassage, doorway, point: centre, width }) => {
    const front = plan.facing(doorway.pose?.yaw ?? 0);
    const { x, z } = plan.toOwn({ centre, front, halfWidth: 0, halfDepth: 0 }, point);
    const isTowards = plan.dot(step, front) < -0.5 * Math.hypot(step.x, step.z);
    return isPassage && isTowards && z > 0 && z < AT_PASSAGE && Math.abs(x) < width / 2;
  });
}

/** Just inside the first door, or else where there is room to stand. */
export function entrance({ walls, details, bounds }: SpacePlan): plan.Point {
  for (const wall of walls) {
    const door = wall.doors[0];
    if (!door) continue;
    const sill = plan.ahead(wall.start, wall.along, door.offset + door.width / 2);
    return plan.ahead(sill, wall.inward, 2 * WALKER_RADIUS);
  }
  return details?.spawns[0]?.position ?? plan.middleOf(bounds);
}
