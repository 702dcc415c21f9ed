import type { World } from "@proto/world";

import { Grid } from "./grid";
import { bearing, distance, isLevel, type Point, radians, relative } from "./ground";

/** Metres. Furniture that spans this height hides whoever is behind it. */
const EYE_HEIGHT = 1.3;
/** The share of a piece's box that is taken to be solid. */
const SOLID = 0.85;
const DOOR_THICKNESS = 0.2;

/** What can be seen from where: floors, walls, shut doors and tall furniture are in the way. */
export class SightLines {
  private readonly opaque: Grid;

  constructor(world: World) {
    this.opaque = new Grid(world);
    for (const { walls, scene, bounds, storey } of world.areas) {
      for (const wall of walls) this.opaque.paint(storey, wall, 1);
      for (const { kind, area } of scene?.room?.features ?? []) {
        if (kind !== "COLUMN" || !area || !bounds) continue;
        this.opaque.paint(storey, { ...area, x: bounds.x + area.x, z: bounds.z + area.z }, 1);
      }
      for (const { position, size, yaw } of scene?.placements ?? []) {
        if (!position || !size || !bounds) continue;
        if (position.y > EYE_HEIGHT / 2 || position.y + size.height < EYE_HEIGHT) continue;
        const centre = { x: bounds.x + position.x, z: bounds.z + position.z, storey };
        this.paintBox(centre, radians(yaw), SOLID * size.width, SOLID * size.depth, 1);
      }
    }
  }

  setDoor(centre: Point, angle: number, width: number, isShut: boolean): void {
    this.paintBox(centre, angle, width, DOOR_THICKNESS, Number(isShut));
  }

  /** How far the eye reaches along `angle`, up to `range`. */
  reach(from: Point, angle: number, range: number): number {
    const { cell, columns, values } = this.opaque;
    const [dx, dz] = [Math.sin(angle), Math.cos(angle)];
    const toEdge = (at: number, along: number): number =>
      along === 0 ? Infinity : ((Math.floor(at / cell) + (along > 0 ? 1 : 0)) * cell - at) / along;
    let [nextX, nextZ] = [toEdge(from.x, dx), toEdge(from.z, dz)];
    for (let index = this.opaque.indexOf(from); ;) {
      const length = Math.min(nextX, nextZ);
      if (length >= range) return range;
      if (nextX < nextZ) {
        index += Math.sign(dx);
        nextX += cell / Math.abs(dx);
      } else {
        index += Math.sign(dz) * columns;
        nextZ += cell / Math.abs(dz);
      }
      if (values[index] !== 0) return length;
    }
  }

  isClear(from: Point, to: Point): boolean {
    const length = distance(from, to);
    return isLevel(from, to) && this.reach(from, bearing(from, to), length) >= length;
  }

  private paintBox(centre: Point, angle: number, width: number, depth: number, to: number): void {
    const point = { x: centre.x, z: centre.z, width: 0, depth: 0 };
    this.opaque.paint(centre.storey ?? 0, point, to, Math.hypot(width, depth) / 2, (middle) => {
      const [ahead, aside] = relative(middle, centre, angle);
      return Math.abs(ahead) <= depth / 2 && Math.abs(aside) <= width / 2;
    });
  }
}
