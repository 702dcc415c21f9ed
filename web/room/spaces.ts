// A scene's spaces, alike whether it is one room or a site of many. All is in the scene's frame.

import type { Place } from "@proto/knowledge";
import type { Scene } from "@proto/scene";
import type { Doorway, Space_Details } from "@proto/site";
import type { Rectangle, Room } from "@proto/space";

import * as plan from "./floor_plan";

export interface SpacePlan {
  id: string;
  room: Room;
  place: Place | undefined;
  corners: plan.Point[];
  bounds: Rectangle;
  walls: plan.Wall[];
  /** Only in a site. */
  details?: Space_Details;
}

/** One end of a connection, with the other. */
export interface Threshold {
  doorway: Doorway;
  beyond: Doorway;
  /** The middle of the opening. */
  point: plan.Point;
  width: number;
  /** Its wall is unbroken, and whoever walks up to it is put inside `beyond`. */
  isPassage: boolean;
  slides: boolean;
}

const known = new WeakMap<Scene, SpacePlan[]>();

export const isSite = (scene: Scene): boolean => !scene.room;

export function titleOf(scene: Scene): string {
  return (
    scene.place?.name ||
    scene.cast?.problem.replace(/[-_]/g, " ") ||
    scene.prompt ||
    (isSite(scene) ? "site" : "room")
  );
}

function planOf(id: string, room: Room, place?: Place, details?: Space_Details): SpacePlan {
  const { x = 0, z = 0 } = details?.bounds ?? {};
  const corners = plan.cornersOf(room).map((corner) => ({ x: corner.x + x, z: corner.z + z }));
  const walls = plan.wallsOf(room, corners);
  return { id, room, place, corners, bounds: plan.boundsOf(corners), walls, details };
}

/** For one scene they are always the same objects. */
export function spacesOf(scene: Scene): SpacePlan[] {
  const spaces =
    known.get(scene) ??
    (scene.room
      ? [planOf("", scene.room, scene.place)]
      : scene.spaces.flatMap(({ id, details }) =>
          details?.room ? planOf(id, details.room, details.place, details) : [],
        ));
  known.set(scene, spaces);
  return spaces;
}

/** A scene of one room has the same for any id. */
export function findSpace(scene: Scene, id: string | undefined): SpacePlan | undefined {
  return spacesOf(scene).find((space) => !space.details || space.id === id);
}

/** Those that can be picked and furnished: a site's, but for its corridors. */
export const placesOf = (scene: Scene): SpacePlan[] =>
  spacesOf(scene).filter(({ details }) => details && !details.corridor);

export const placeAt = (scene: Scene, point: plan.Point): SpacePlan | undefined =>
  placesOf(scene).find(({ corners }) => plan.isWithin(corners, point));

export const extentOf = (scene: Scene): Rectangle =>
  plan.boundsOf(spacesOf(scene).flatMap(({ corners }) => corners));

export function thresholdsOf(scene: Scene): Threshold[] {
  if (!isSite(scene)) return [];
  return scene.connections.flatMap(({ from, to, width, kind, door_style }) => {
    if (!from || !to) return [];
    const way = { width, isPassage: kind === "PASSAGE", slides: door_style === "sliding" };
    return [
      { ...way, doorway: from, beyond: to, point: plan.pointOf(from.pose?.position) },
      { ...way, doorway: to, beyond: from, point: plan.pointOf(to.pose?.position) },
    ];
  });
}

/** What can be edited of one space, or with none of the whole scene. */
export function partOf(scene: Scene, id: string | undefined): Scene {
  if (!isSite(scene)) return scene;
  const isHere = ({ space }: { space?: string }): boolean => id === undefined || space === id;
  const placements = scene.placements.filter((thing) => isHere(thing) && !thing.wild);
  const unplaced = scene.unplaced.filter(isHere);
  const ids = new Set([...placements, ...unplaced].map((thing) => thing.id));
  return {
    ...scene,
    placements,
    unplaced,
    things: scene.things.filter(isHere),
    kept: scene.kept.filter(({ subject }) => ids.has(subject)),
    dropped: scene.dropped.filter(({ subject }) => ids.has(subject)),
    pinned: scene.pinned.filter((pinned) => ids.has(pinned)),
  };
}
