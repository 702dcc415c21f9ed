// The shadows that an area's furniture and walls throw on its floor, drawn once into a texture.

import type { Area, Rectangle } from "@proto/world";
import * as THREE from "three";

import { SUN } from "./baking";
import { floorHeight } from "./floor_height";

/** Metres. */
const TEXEL = 0.05;
const OPEN_TEXEL = 0.1;
const MARGIN = 0.2;
const OVER_RUGS = 0.03;
const OVER_LAND = 0.06;
const CONTACT_HEIGHT = 1;
const WALL_SHADOW = 0.55;
const MOST_TEXELS = 400;
const SHADE = [10, 12, 30];

class Mask {
  values: Float32Array;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    this.values = new Float32Array(width * height);
  }

  /** In texels. One that covers no texel's middle still marks its corner. */
  fillTriangle([ax = 0, ay = 0, bx = 0, by = 0, cx = 0, cy = 0]: number[]): void {
    this.mark(Math.floor(ax), Math.floor(ay));
    const [right, bottom] = [Math.max(ax, bx, cx), Math.max(ay, by, cy)];
    for (let y = Math.round(Math.min(ay, by, cy)) + 0.5; y < bottom; y++) {
      for (let x = Math.round(Math.min(ax, bx, cx)) + 0.5; x < right; x++) {
        const a = (bx - ax) * (y - ay) > (by - ay) * (x - ax);
        const b = (cx - bx) * (y - by) > (cy - by) * (x - bx);
        const c = (ax - cx) * (y - cy) > (ay - cy) * (x - cx);
        if (a === b && b === c) this.mark(x - 0.5, y - 0.5);
      }
    }
  }

  fillRectangle(left: number, top: number, right: number, bottom: number): void {
    for (let y = Math.round(top); y < Math.round(bottom); y++) {
      for (let x = Math.round(left); x < Math.round(right); x++) this.mark(x, y);
    }
  }

  blur(radius: number): void {
    const { width, height } = this;
    for (const across of [true, false, true, false]) {
      const { values } = this;
      this.values = values.map((_, i) => {
        const [at, size, stride] = across
          ? [i % width, width, 1]
          : [(i / width) | 0, height, width];
        const [first, last] = [Math.max(-radius, -at), Math.min(radius, size - 1 - at)];
        let sum = 0;
        for (let k = first; k <= last; k++) sum += values[i + k * stride] ?? 0;
        return sum / (last - first + 1);
      });
    }
  }

  private mark(x: number, y: number): void {
    if (x >= 0 && x < this.width) this.values[y * this.width + x] = 1;
  }
}

function eachTriangle(root: THREE.Object3D, visit: (corners: THREE.Vector3[]) => void): void {
  const corners = [0, 1, 2].map(() => new THREE.Vector3());
  for (const { geometry } of root.children as THREE.Mesh[]) {
    const { index } = geometry;
    const positions = geometry.getAttribute("position");
    for (let i = 0; index && i < index.count; i += 3) {
      corners.forEach((corner, k) => corner.fromBufferAttribute(positions, index.getX(i + k)));
      visit(corners);
    }
  }
}

/** In the world's frame. On open ground it follows the land, and ends where that does. */
function sheetOver(area: Area, width: number, depth: number): THREE.BufferGeometry {
  const bounds = area.bounds as Rectangle;
  const [x, z] = [bounds.x + bounds.width / 2, bounds.z + bounds.depth / 2];
  const { columns = 2, rows = 2 } = area.outdoors?.footing ?? {};
  const sheet = new THREE.PlaneGeometry(width, depth, columns - 1, rows - 1)
    .rotateX(-Math.PI / 2)
    .translate(x, area.elevation + OVER_RUGS, z);
  const [corners, uvs] = [sheet.getAttribute("position"), sheet.getAttribute("uv")];
  for (let i = 0; area.outdoors && i < corners.count; i++) {
    const east = (bounds.width / width) * (corners.getX(i) - x);
    const south = (bounds.depth / depth) * (corners.getZ(i) - z);
    const y = floorHeight(area, { x: x + east, z: z + south }) + OVER_LAND;
    corners.setXYZ(i, x + east, y, z + south);
    uvs.setXY(i, 0.5 + east / width, 0.5 - south / depth);
  }
  return sheet;
}

/** A sheet to lay over the floor of a location. `furniture` is baked. */
export function floorShadows(area: Area, furniture: THREE.Object3D): THREE.Mesh {
  const bounds = area.bounds as Rectangle;
  const [width, depth] = [bounds.width + 2 * MARGIN, bounds.depth + 2 * MARGIN];
  const texel = Math.max(
    area.outdoors ? OPEN_TEXEL : TEXEL,
    width / MOST_TEXELS,
    depth / MOST_TEXELS,
  );
  const [columns, rows] = [Math.round(width / texel), Math.round(depth / texel)];
  const u = (x: number): number => (x - bounds.x + MARGIN) / texel;
  const v = (z: number): number => (z - bounds.z + MARGIN) / texel;
  const [cast, contact] = [new Mask(columns, rows), new Mask(columns, rows)];

  const flat = [0, 0, 0, 0, 0, 0];
  const project = (corners: THREE.Vector3[], slant: number): number[] => {
    corners.forEach(({ x, y, z }, k) => {
      flat[2 * k] = u(x - slant * y * SUN.x);
      flat[2 * k + 1] = v(z - slant * y * SUN.z);
    });
    return flat;
  };
  eachTriangle(furniture, (corners) => {
    const floor = area.outdoors && corners[0] ? floorHeight(area, corners[0]) : area.elevation;
    for (const corner of corners) corner.y -= floor;
    if (corners.every(({ y }) => y < 2 * OVER_RUGS)) return;
    cast.fillTriangle(project(corners, 1));
    if (corners.some(({ y }) => y < CONTACT_HEIGHT)) contact.fillTriangle(project(corners, 0));
  });
  for (const wall of area.outdoors ? [] : area.walls) {
    const [east, south] = [wall.x + wall.width, wall.z + wall.depth];
    contact.fillRectangle(u(wall.x), v(wall.z), u(east), v(south));
    const throws = wall.depth > wall.width ? WALL_SHADOW : 0;
    cast.fillRectangle(u(wall.x), v(wall.z), u(east + throws), v(south));
  }
  cast.blur(1);
  contact.blur(4);

  const pixels = new Uint8Array(4 * columns * rows);
  cast.values.forEach((thrown, i) => {
    const offCentre = Math.hypot((i % columns) / columns - 0.5, i / columns / rows - 0.5);
    const light = (1 - 0.3 * thrown) * (1 - 0.42 * (contact.values[i] ?? 0));
    pixels.set(SHADE, 4 * i);
    pixels[4 * i + 3] = 255 * (1 - light * (1 - 0.4 * offCentre ** 2));
  });
  const map = new THREE.DataTexture(pixels, columns, rows);
  map.magFilter = map.minFilter = THREE.LinearFilter;
  map.colorSpace = THREE.SRGBColorSpace;
  map.flipY = map.needsUpdate = true;
  const sheet = new THREE.Mesh(
    sheetOver(area, width, depth),
    new THREE.MeshBasicMaterial({ map, transparent: true, depthWrite: false }),
  );
  sheet.renderOrder = -1;
  return sheet;
}
