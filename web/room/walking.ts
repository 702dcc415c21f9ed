// Where a person can walk in a layout. It has no three.js.

import type { Placement } from "@proto/layout";
import type { Room } from "@proto/space";

import * as plan from "./floor_plan";

// In metres. The placer keeps paths for a somewhat wider walker.
export const EYE_HEIGHT = 1.62;
export const WALKER_RADIUS = 0.2;
const STEP_HEIGHT = 0.15;
const STRIDE = WALKER_RADIUS / 2;

/** All that stops a walker: the walls, and what is between the ankles and the head. */
export function obstaclesOf(room: Room, placements: Placement[]): plan.Footprint[] {
  const walls = plan.wallsOf(room).map((wall) => ({
    centre: plan.ahead(wall.start, wall.along, wall.length / 2),
    front: wall.inward,
    halfWidth: wall.length / 2,
    halfDepth: 0,
  }));
  const things = placements.filter(({ position, size }) => {
    const low = position?.y ?? 0;
    return low < EYE_HEIGHT + 0.1 && low + (size?.height ?? 0) > STEP_HEIGHT;
  });
  return [...walls, ...things.map(plan.footprintOf)];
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
export function walk(obstacles: plan.Footprint[], from: plan.Point, step: plan.Point): plan.Point {
  const strides = Math.ceil(Math.hypot(step.x, step.z) / STRIDE);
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

/** Just inside the first door, or else in the middle. */
export function entrance(room: Room): plan.Point {
  for (const wall of plan.wallsOf(room)) {
    const door = wall.doors[0];
    if (!door) continue;
    const sill = plan.ahead(wall.start, wall.along, door.offset + door.width / 2);
    return plan.ahead(sill, wall.inward, 2 * WALKER_RADIUS);
  }
  return { x: room.width / 2, z: room.depth / 2 };
}
