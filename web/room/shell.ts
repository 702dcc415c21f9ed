// A scene's floors, walls and ceilings. The renderer builds them, so they are those of the GLB.

import type { RenderReply, RenderRequest } from "@proto/renderer";
import type { Scene } from "@proto/scene";
import {
  Box3,
  BoxGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Vector3,
} from "three";

import { download, post, type Sparse } from "../shell/api";
import { ahead, distance, facing, isWithin, type Wall, wallBehind, yawOf } from "./floor_plan";
import { GlbCache } from "./model_cache";
import { partsOf } from "./parts";
import { isSite, type SpacePlan, spacesOf, type Threshold, thresholdsOf } from "./spaces";

const MOST_SHELLS = 16;
// In metres, as the renderer has them.
export const ROOM_WALL = 0.14;
const SLAB = 0.12;
const STUB = 0.13;
const PANE = 0.004;
/** Radians. */
const WIDE_OPEN = 1.5;

const CUBE = new BoxGeometry();
const SECTION = new MeshStandardMaterial({ color: 0xdedbd4, roughness: 0.9 });
const DAY = new MeshStandardMaterial({ color: 0, emissive: 0xd3e8ff });
const DUSK = new MeshStandardMaterial({ color: 0, emissive: 0x7189b8 });

/** A wall with its doors and windows, and what is left of it when it is cut away. */
export interface Side {
  space: SpacePlan;
  wall: Wall;
  whole: Object3D[];
  stub: Object3D;
}

export interface Shell {
  root: Object3D;
  ceiling: Object3D[];
  sides: Side[];
}

const shells = new GlbCache(MOST_SHELLS);

function buildStub({ corners }: SpacePlan, wall: Wall, thickness: number): Object3D {
  const stub = new Group();
  const addBlock = (from: number, to: number, top: number): void => {
    const block = new Mesh(CUBE, SECTION);
    const middle = ahead(
      ahead(wall.start, wall.along, (from + to) / 2),
      wall.inward,
      -thickness / 2,
    );
    block.position.set(middle.x, (top - SLAB) / 2, middle.z);
    block.rotation.y = (yawOf(wall.inward) * Math.PI) / 180;
    // A little smaller than the wall, so that no face coincides with one of a neighbour's.
    block.scale.set(to - from - 0.004, top + SLAB - 0.002, thickness - 0.004);
    block.receiveShadow = true;
    stub.add(block);
  };
  // It fills a corner, unless that would take it out over the floor.
  const overrun = (offset: number): number => {
    const past = ahead(ahead(wall.start, wall.along, offset), wall.inward, -thickness / 2);
    return isWithin(corners, past) ? 0 : thickness;
  };
  let from = -overrun(-thickness / 2);
  for (const door of [...wall.doors].sort((a, b) => a.offset - b.offset)) {
    addBlock(from, door.offset, STUB);
    from = door.offset + door.width;
    addBlock(door.offset, from, 0);
  }
  addBlock(from, wall.length + overrun(wall.length + thickness / 2), STUB);
  return stub;
}

/** A pane of sky on the outer side of a window, through which the backdrop would show. */
function buildSky(window: Object3D, thickness: number, light?: string): Object3D {
  const opening = new Box3();
  for (const { geometry } of partsOf(window)) {
    geometry.computeBoundingBox();
    opening.union(geometry.boundingBox ?? opening);
  }
  const sky = new Mesh(CUBE, light === "dim" ? DUSK : DAY);
  sky.position.copy(opening.getCenter(new Vector3()).setZ(PANE - thickness));
  sky.scale.copy(opening.getSize(new Vector3()).setZ(PANE));
  return sky;
}

/** Opens a leaf that stands in a way through. A passage's stays shut, as a wall is behind it. */
function open(leaf: Object3D, thresholds: Threshold[]): void {
  const way = thresholds.find(({ point, width }) => distance(point, leaf.position) < 0.6 * width);
  if (!way || way.isPassage) return;
  if (way.slides) leaf.scale.x = 0.1;
  else leaf.rotateY(String(leaf.userData["id"]).endsWith(":1") ? WIDE_OPEN : -WIDE_OPEN);
}

/** Without all that an edit changes, so that one shell serves for every edit. */
function unfurnished(scene: Scene): Sparse<Scene> {
  const { format, room, place, spaces, connections, ground } = scene;
  if (!isSite(scene)) return { format, room, place: { look: place?.look } };
  const empty = spaces.map((space) => ({
    ...space,
    details: { ...space.details, spawns: [], spots: [] },
  }));
  return { format, spaces: empty, connections, ground };
}

export async function loadShell(scene: Scene): Promise<Shell> {
  const bare = unfurnished(scene);
  const root = await shells.copy(JSON.stringify(bare), async () => {
    const { glb } = await post<RenderReply, RenderRequest>("/v1/render", {
      scene: bare,
      glb: true,
    });
    return download(`/v1/blobs/${glb}`);
  });
  // The light comes from a sky that is above the open room.
  for (const part of partsOf(root)) part.castShadow = false;

  const thickness = scene.ground ? scene.ground.tile / 2 : ROOM_WALL;
  const sides = spacesOf(scene).flatMap((space) =>
    space.walls.map((wall): Side => ({
      space,
      wall,
      whole: [],
      stub: buildStub(space, wall, thickness),
    })),
  );
  const walls = sides.map(({ wall }) => wall);
  const thresholds = thresholdsOf(scene);
  const ceiling = root.children.filter(({ userData }) => userData["kind"] === "ceiling");
  for (const node of root.children) {
    const kind: unknown = node.userData["kind"];
    if (kind !== "wall" && kind !== "door" && kind !== "window") continue;
    const yaw = (2 * Math.atan2(node.quaternion.y, node.quaternion.w) * 180) / Math.PI;
    const wall = wallBehind(walls, node.position, facing(yaw));
    const side = sides.find((each) => each.wall === wall);
    side?.whole.push(node);
    if (kind === "window") node.add(buildSky(node, thickness, side?.space.place?.look?.light));
    if (node.userData["category"] === "door leaf") open(node, thresholds);
  }
  for (const { stub } of sides) root.add(stub);
  return { root, ceiling, sides };
}
