// A room's floor, walls and ceiling. The renderer builds them, so they are those of the GLB.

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

import { download, post } from "../shell/api";
import { ahead, facing, type Wall, wallBehind, yawOf } from "./floor_plan";
import { GlbCache } from "./model_cache";
import { partsOf } from "./parts";

const MOST_SHELLS = 16;
// In metres, as the renderer has them.
const THICKNESS = 0.14;
const SLAB = 0.12;
const STUB = 0.13;
const PANE = 0.004;

const CUBE = new BoxGeometry();
const SECTION = new MeshStandardMaterial({ color: 0xdedbd4, roughness: 0.9 });
const DAY = new MeshStandardMaterial({ color: 0, emissive: 0xd3e8ff });
const DUSK = new MeshStandardMaterial({ color: 0, emissive: 0x7189b8 });

export interface Shell {
  root: Object3D;
  ceiling: Object3D[];
  /** Each wall with its doors and windows, and what is left of it when it is cut away. */
  sides: { wall: Wall; whole: Object3D[]; stub: Object3D }[];
}

const shells = new GlbCache(MOST_SHELLS);

function buildStub(wall: Wall): Object3D {
  const stub = new Group();
  const addBlock = (from: number, to: number, top: number): void => {
    const block = new Mesh(CUBE, SECTION);
    const middle = ahead(
      ahead(wall.start, wall.along, (from + to) / 2),
      wall.inward,
      -THICKNESS / 2,
    );
    block.position.set(middle.x, (top - SLAB) / 2, middle.z);
    block.rotation.y = (yawOf(wall.inward) * Math.PI) / 180;
    // A little smaller than the wall, so that no face coincides with one of a neighbour's.
    block.scale.set(to - from - 0.004, top + SLAB - 0.002, THICKNESS - 0.004);
    block.receiveShadow = true;
    stub.add(block);
  };
  let from = -THICKNESS;
  for (const door of [...wall.doors].sort((a, b) => a.offset - b.offset)) {
    addBlock(from, door.offset, STUB);
    from = door.offset + door.width;
    addBlock(door.offset, from, 0);
  }
  addBlock(from, wall.length + THICKNESS, STUB);
  return stub;
}

/** A pane of sky on the outer side of a window, through which the backdrop would show. */
function buildSky(window: Object3D, light?: string): Object3D {
  const opening = new Box3();
  for (const { geometry } of partsOf(window)) {
    geometry.computeBoundingBox();
    opening.union(geometry.boundingBox ?? opening);
  }
  const sky = new Mesh(CUBE, light === "dim" ? DUSK : DAY);
  sky.position.copy(opening.getCenter(new Vector3()).setZ(PANE - THICKNESS));
  sky.scale.copy(opening.getSize(new Vector3()).setZ(PANE));
  return sky;
}

export async function loadShell(scene: Scene, walls: Wall[]): Promise<Shell> {
  const bare = { format: scene.format, room: scene.room, place: { look: scene.place?.look } };
  const root = await shells.copy(JSON.stringify(bare), async () => {
    const { glb } = await post<RenderReply, RenderRequest>("/v1/render", {
      scene: bare,
      glb: true,
    });
    return download(`/v1/blobs/${glb}`);
  });
  // The light comes from a sky that is above the open room.
  for (const part of partsOf(root)) part.castShadow = false;

  const shell: Shell = {
    root,
    ceiling: [],
    sides: walls.map((wall) => ({ wall, whole: [], stub: buildStub(wall) })),
  };
  for (const node of root.children) {
    const kind: unknown = node.userData["kind"];
    if (kind === "ceiling") shell.ceiling.push(node);
    if (kind === "window") node.add(buildSky(node, bare.place.look?.light));
    if (kind !== "wall" && kind !== "door" && kind !== "window") continue;
    const yaw = (2 * Math.atan2(node.quaternion.y, node.quaternion.w) * 180) / Math.PI;
    const wall = wallBehind(walls, node.position, facing(yaw));
    shell.sides.find((side) => side.wall === wall)?.whole.push(node);
  }
  root.add(...shell.sides.map(({ stub }) => stub));
  return shell;
}
