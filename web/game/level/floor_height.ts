import type { Feature, Stairs } from "@proto/space";
import type { Area } from "@proto/world";

import { between } from "../../room/floor_plan";
import { groundAt } from "../../room/land";
import { type Point, radians, relative } from "./ground";

/** Where a point is in a part's area: from -1 to 1 along x and along z. */
function within({ area }: Feature | Stairs, x: number, z: number): Point | undefined {
  if (!area) return undefined;
  const own = { x: (2 * (x - area.x)) / area.width - 1, z: (2 * (z - area.z)) / area.depth - 1 };
  return Math.max(Math.abs(own.x), Math.abs(own.z)) <= 1 ? own : undefined;
}

/** The y of an area's floor at a point: of its stage, tiers or pit, the steps to those, or its land. */
export function floorHeight({ scene, bounds, elevation, outdoors }: Area, point: Point): number {
  if (outdoors?.footing && bounds) {
    const { footing } = outdoors;
    const x = between(point.x - bounds.x, 0, (footing.columns - 1) * footing.cell);
    const z = between(point.z - bounds.z, 0, (footing.rows - 1) * footing.cell);
    return elevation + (groundAt(footing, { x, z })?.y ?? 0);
  }
  const room = scene?.room;
  if (!room || !bounds || room.features.length === 0) return elevation;
  const [x, z] = [point.x - bounds.x, point.z - bounds.z];
  for (const steps of room.stairs) {
    const own = within(steps, x, z);
    if (!own || steps.rise >= room.height) continue;
    const [ahead] = relative(own, { x: 0, z: 0 }, radians(steps.yaw));
    return elevation + steps.base + (steps.rise * (ahead + 1)) / 2;
  }
  const heights = room.features.flatMap((feature) => {
    const own = ["COLUMN", "GALLERY"].includes(feature.kind) ? undefined : within(feature, x, z);
    return own && (!feature.round || Math.hypot(own.x, own.z) <= 1) ? feature.height : [];
  });
  // What is raised stands in what is sunken.
  const highest = Math.max(0, ...heights);
  return elevation + (highest > 0 ? highest : Math.min(0, ...heights));
}
