// The edits that depend on how the room now is, and what to say of an edit that has been made.

import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";

import { nearestIn, type Point } from "../room/floor_plan";
import { findSpace } from "../room/spaces";
import { counted } from "../shell/words";
import type { Change } from "./address";

type Maker = (scene: Scene) => Change | undefined;

export const findThing = (scene: Scene, id?: string): Placement | undefined =>
  scene.placements.find((thing) => thing.id === id);

export const toMillimetre = (metres: number): number => Math.round(metres * 1000) / 1000;

/** To a point, or else to the nearest that is in the thing's space. */
export function moveTo(scene: Scene, id: string, point: Point, y: number): Change {
  const bounds = findSpace(scene, findThing(scene, id)?.space)?.bounds;
  const { x, z } = bounds ? nearestIn(bounds, point) : point;
  return { move: { id, position: { x: toMillimetre(x), y: toMillimetre(y), z: toMillimetre(z) } } };
}

export const nudge =
  (id: string, step: Point, rise = 0): Maker =>
  (scene) => {
    const at = findThing(scene, id)?.position;
    return at && moveTo(scene, id, { x: at.x + step.x, z: at.z + step.z }, at.y + rise);
  };

export const turn =
  (id: string, degrees: number): Maker =>
  (scene) => {
    const thing = findThing(scene, id);
    return thing && { move: { id, yaw: (thing.yaw + degrees + 360) % 360 } };
  };

export const togglePin =
  (id: string): Maker =>
  (scene) =>
    scene.pinned.includes(id) ? { unpin: id } : { pin: id };

/** What an edit did that was not asked for, or cannot be seen at a glance. */
export function aftermath(change: Change, before: Scene, after: Scene): string {
  const windowsGone = (before.room?.windows.length ?? 0) - (after.room?.windows.length ?? 0);
  if (windowsGone > 0) return `The walls now have room for ${counted(windowsGone, "window")} less.`;
  const loadWent = change.remove ? before.placements.length - after.placements.length - 1 : 0;
  if (loadWent > 0) return `${counted(loadWent, "thing")} on it went too.`;
  const id = change.move?.id ?? change.swap_model?.id;
  if (id === undefined) return "";
  const space = findThing(after, id)?.space;
  const displaced = after.placements.filter((thing) => {
    if (thing.space !== space) return false;
    const was = findThing(before, thing.id);
    const hasMoved =
      was?.position?.x !== thing.position?.x || was?.position?.z !== thing.position?.z;
    return hasMoved && thing.id !== id && !findThing(after, thing.support);
  });
  return displaced.length > 0 ? `${counted(displaced.length, "thing")} moved to make way.` : "";
}
