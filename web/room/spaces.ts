// A scene's spaces, alike whether it is one room or a site of many. All is in the scene's frame.

import type { Place } from "@proto/knowledge";
import type { Scene } from "@proto/scene";
import type { Doorway, Space, Space_Details } from "@proto/site";
import type { Rectangle, Room } from "@proto/space";

import * as plan from "./floor_plan";

export interface SpacePlan {
  id: string;
  room: Room;
  place: Place | undefined;
  corners: plan.Point[];
  bounds: Rectangle;
  walls: plan.Wall[];
  storey: number;
  /** The y of its floor. */
  elevation: number;
  /** Only in a site. */
  details?: Space_Details;
}

/** A storey by its number, or the whole building from outside. */
export type Level = number | "outside";

/** What is looked at: a level, and perhaps one of its spaces. */
export interface Focus {
  level: Level;
  space?: string;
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
  isStairs: boolean;
  slides: boolean;
}

/** Metres. One who is so far up the stairs is on the next storey. */
const ALMOST_UP = 0.5;

const LONGEST_CAPTION = 100;

const BARE_ROOM: Room = {
  width: 0,
  depth: 0,
  height: 0,
  outline: [],
  doors: [],
  windows: [],
  features: [],
  stairs: [],
  keep_clear: [],
  spaces: [],
  connections: [],
  ceiling: undefined,
};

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

/** Its prompt, cut to a line. */
export function captionOf(scene: Scene): string {
  const letters = Array.from(scene.prompt || titleOf(scene));
  return letters.slice(0, LONGEST_CAPTION).join("") + (letters.length > LONGEST_CAPTION ? "…" : "");
}

function planOf(
  id: string,
  room: Room,
  place?: Place,
  details?: Space_Details,
  storey = 0,
): SpacePlan {
  const { x = 0, z = 0 } = details?.bounds ?? {};
  const corners = plan.cornersOf(room).map((corner) => ({ x: corner.x + x, z: corner.z + z }));
  const walls = plan.wallsOf(room, corners);
  const [bounds, elevation] = [plan.boundsOf(corners), details?.elevation ?? 0];
  return { id, room, place, corners, bounds, walls, storey, elevation, details };
}

/** Open ground has a floor's outline, and no walls. */
function openPlanOf(
  { id, outline, storey }: Space,
  details: Space_Details,
  { ground }: Scene,
): SpacePlan {
  const { x = 0, z = 0, width = 0, depth = 0 } = details.bounds ?? ground ?? {};
  const room: Room = { ...BARE_ROOM, width, depth };
  const box = plan.cornersOf(room).map((corner) => ({ x: corner.x + x, z: corner.z + z }));
  const corners = outline.length > 2 ? outline : box;
  const bounds = plan.boundsOf(corners);
  return {
    id,
    room,
    place: details.place,
    corners,
    bounds,
    walls: [],
    storey,
    elevation: 0,
    details,
  };
}

/** The ground of a whole site, or a story's location in the open. */
export const hasLand = (space: SpacePlan | undefined): boolean => space?.details?.open ?? false;

/** The ground of a whole site. A story's location is on a storey, as its rooms are. */
export const isOpen = (space: SpacePlan | undefined): boolean =>
  hasLand(space) && !space?.details?.outdoors;

/** For one scene they are always the same objects. */
export function spacesOf(scene: Scene): SpacePlan[] {
  const spaces =
    known.get(scene) ??
    (scene.room
      ? [planOf("", scene.room, scene.place)]
      : scene.spaces.flatMap((space) => {
          const { id, details, storey } = space;
          if (details?.open && !details.outdoors) return openPlanOf(space, details, scene);
          return details?.room ? planOf(id, details.room, details.place, details, storey) : [];
        }));
  known.set(scene, spaces);
  return spaces;
}

/** A scene of one room has the same for any id. */
export function findSpace(scene: Scene, id: string | undefined): SpacePlan | undefined {
  return spacesOf(scene).find((space) => !space.details || space.id === id);
}

/** Those that can be picked and furnished: a site's, but for the bare corridors of open country. */
export const placesOf = (scene: Scene): SpacePlan[] =>
  spacesOf(scene).filter(
    ({ details }) => details && (!details.corridor || (scene.building ?? scene.land)),
  );

export const spacesOn = (scene: Scene, level: Level): SpacePlan[] =>
  spacesOf(scene).filter(({ storey }) => level === "outside" || storey === level);

/** The highest room of `spaces` in which one at this point and height stands, or else open ground. */
export function spaceAt(spaces: SpacePlan[], point: plan.Point, y: number): SpacePlan | undefined {
  const here = spaces.filter(({ corners }) => plan.isWithin(corners, point));
  const rooms = here.filter((space) => !isOpen(space) && space.elevation <= y + ALMOST_UP);
  return rooms.sort((a, b) => b.elevation - a.elevation)[0] ?? here.find(isOpen);
}

export const extentOf = (spaces: SpacePlan[]): Rectangle =>
  plan.boundsOf(spaces.flatMap(({ corners }) => corners));

/** From the lowest up. */
export const storeysOf = (scene: Scene): number[] =>
  [...new Set(spacesOf(scene).flatMap((space) => (isOpen(space) ? [] : space.storey)))].sort(
    (a, b) => a - b,
  );

export const levelsOf = (scene: Scene): Level[] =>
  (scene.building ?? scene.land) && isSite(scene)
    ? [...storeysOf(scene), "outside"]
    : storeysOf(scene);

export function nameOfLevel(level: Level): string {
  if (level === "outside") return "Outside";
  if (level === 0) return "Ground floor";
  return level > 0 ? `Floor ${level}` : `Below ${-level}`;
}

/** What the scene has of that focus: the space with its storey, the level, or else the ground floor or the open. */
export function focusIn(scene: Scene, { space, level }: Partial<Focus> = {}): Focus {
  const picked = placesOf(scene).find(({ id }) => id === space);
  if (picked) return { space, level: isOpen(picked) ? "outside" : picked.storey };
  if (level !== undefined && levelsOf(scene).includes(level)) return { level };
  if (scene.land) return { level: "outside" };
  const storeys = storeysOf(scene);
  return { level: storeys.find((storey) => storey >= 0) ?? storeys.at(-1) ?? 0 };
}

export function thresholdsOf(scene: Scene): Threshold[] {
  if (!isSite(scene)) return [];
  return scene.connections.flatMap(({ from, to, width, kind, door_style }) => {
    if (!from || !to) return [];
    const way = {
      width,
      isPassage: kind === "PASSAGE",
      isStairs: kind === "STAIRS",
      slides: door_style === "sliding",
    };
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
