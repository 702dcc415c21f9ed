// A scene's floors, walls, stairs, ceilings and roofs. The renderer builds them, so they are those
// of the GLB. Here they are only sorted, for cutting away.

import type { Place } from "@proto/knowledge";
import type { RenderReply, RenderRequest } from "@proto/renderer";
import type { Scene } from "@proto/scene";
import { Box3, MathUtils, type Object3D } from "three";

import { download, post, type Sparse } from "../shell/api";
import { distance, dot, facing, nearestOn, type Wall, wallBehind } from "./floor_plan";
import type { Solid } from "./footing";
import { GlbCache } from "./model_cache";
import {
  findSpace,
  hasLand,
  isOpen,
  isSite,
  type SpacePlan,
  spacesOn,
  type Threshold,
  thresholdsOf,
} from "./spaces";

const MOST_SHELLS = 12;
/** Radians. */
const WIDE_OPEN = 1.5;
/** Metres from a door's frame to the far face of the thickest wall. */
const THICKEST_WALL = 0.65;

/** A "low wall" takes the place of a wall that is cut away, and the "skin" is seen from outside. What is "built" on open ground is never cut. */
export type Role =
  | "floor"
  | "water"
  | "wall"
  | "low wall"
  | "door leaf"
  | "window"
  | "column"
  | "stairs"
  | "ceiling"
  | "skin"
  | "built";

export interface ShellPart extends Solid {
  role: Role;
  space: SpacePlan;
  /** Those that it is part of. A door between two spaces is in a wall of each. */
  walls: Wall[];
}

export interface Shell {
  root: Object3D;
  parts: ShellPart[];
}

const shells = new GlbCache(MOST_SHELLS);

function roleOf({ kind, category }: Record<string, unknown>, space: SpacePlan): Role {
  const isGround = kind === "floor" || kind === "terrain" || kind === "water";
  const isExit = !isOpen(space) && (category === "door leaf" || category === "stairs");
  if (hasLand(space) && !isGround && !isExit) return "built";
  if (kind === "floor" || kind === "water" || kind === "ceiling" || kind === "window") return kind;
  if (category === "low wall" || category === "door leaf" || category === "column") return category;
  if (kind === "stairs" || category === "railing") return "stairs";
  if (kind === "terrain") return "floor";
  return kind === "door" || category === "wall" ? "wall" : "skin";
}

function wallsOf(node: Object3D, role: Role, space: SpacePlan, scene: Scene): Wall[] {
  if (!["wall", "low wall", "door leaf", "window"].includes(role)) return [];
  const { position, quaternion, userData } = node;
  const front = facing(MathUtils.radToDeg(2 * Math.atan2(quaternion.y, quaternion.w)));
  const own = wallBehind(space.walls, position, front);
  const beyond = (userData["kind"] === "door" ? spacesOn(scene, space.storey) : [])
    .flatMap(({ walls }) => walls)
    .filter((wall) => dot(wall.inward, front) < -0.9)
    .filter((wall) => distance(nearestOn(wall, position), position) < THICKEST_WALL)
    .filter(({ doors }) => doors.length > 0);
  return own ? [own, ...beyond] : beyond;
}

/** Opens a leaf that stands in a way through. A passage's stays shut, as a wall is behind it. */
function open(leaf: Object3D, space: SpacePlan, thresholds: Threshold[]): void {
  const way = thresholds.find(
    ({ doorway, point, width, isStairs }) =>
      !isStairs && doorway.location === space.id && distance(point, leaf.position) < 0.7 * width,
  );
  if (!way || way.isPassage) return;
  if (way.slides) leaf.scale.x = 0.1;
  else leaf.rotateY(String(leaf.userData["id"]).endsWith(":1") ? WIDE_OPEN : -WIDE_OPEN);
}

/** `root` holds the nodes of a GLB of the scene. Its things, if it has any, are passed over. */
export function sortShell(scene: Scene, root: Object3D): Shell {
  const thresholds = thresholdsOf(scene);
  const parts = root.children.flatMap((object) => {
    const { userData } = object;
    const space = findSpace(scene, String(userData["space"]));
    if (!space || userData["kind"] === "object") return [];
    const role = roleOf(userData, space);
    const walls = wallsOf(object, role, space, scene);
    if (role === "door leaf") open(object, space, thresholds);
    return { object, role, space, walls, box: new Box3().setFromObject(object) };
  });
  return { root, parts };
}

/** What a walker can stand on or bump into, but for the terrain, which its grid gives sooner. */
export const solidsOf = ({ parts }: Shell): Solid[] =>
  parts
    .filter(({ role }) => role !== "low wall" && role !== "door leaf" && role !== "water")
    .filter(({ object }) => object.userData["category"] !== "terrain");

/** Without all that an edit, the time or the camera changes, so that one shell serves for them all. */
function unfurnished(scene: Scene): Sparse<Scene> {
  const { format, room, place, spaces, connections, ground, building, land, lots } = scene;
  const timeless = (its?: Place): Sparse<Place> => ({ ...its, direction: undefined });
  if (!isSite(scene)) return { format, room, place: timeless(place) };
  const empty = spaces.map(({ details, ...space }) => ({
    ...space,
    details: {
      ...details,
      place: details?.outdoors ? details.place : timeless(details?.place),
      seed: 0,
      spawns: [],
      spots: [],
    },
  }));
  const site = { format, place: timeless(place), spaces: empty, connections, ground, building };
  if (!land) return site;
  // The weather colours the ground, and the hour lights the windows of shut buildings.
  const { season, climate, time } = place?.direction ?? {};
  return { ...site, place: { ...place, direction: { season, climate, time } }, land, lots };
}

export async function loadShell(scene: Scene): Promise<Shell> {
  const bare = unfurnished(scene);
  const root = await shells.copy(JSON.stringify(bare), async () => {
    const request = { scene: bare, building: true };
    const { others } = await post<RenderReply, RenderRequest>("/v1/render", request);
    return download(`/v1/blobs/${others.find(({ path }) => path === "building.glb")?.hash}`);
  });
  return sortShell(scene, root);
}
