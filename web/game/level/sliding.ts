import { moved, type Point } from "./ground";

/** Metres to either side within which a walker is helped round a corner. */
const CORNER = [0.1, 0.2, 0.3, 0.4];
const LOOK_AHEAD = 0.12;

/**
 * Where a short step along `angle` ends: straight on, along what is in the way, or round its corner.
 * `allows` says whether a step from one point to another is free.
 */
export function slide(
  from: Point,
  angle: number,
  length: number,
  allows: (from: Point, to: Point) => boolean,
): Point {
  const to = moved(from, angle, length);
  if (allows(from, to)) return to;
  for (const along of [
    { ...to, z: from.z },
    { ...to, x: from.x },
  ]) {
    if (Math.hypot(along.x - from.x, along.z - from.z) > length / 3 && allows(from, along))
      return along;
  }
  for (const offset of CORNER) {
    for (const side of [angle + Math.PI / 2, angle - Math.PI / 2]) {
      const [beside, sidestep] = [moved(from, side, offset), moved(from, side, 0.8 * length)];
      if (
        allows(from, sidestep) &&
        allows(from, beside) &&
        allows(beside, moved(beside, angle, LOOK_AHEAD))
      )
        return sidestep;
    }
  }
  return from;
}
