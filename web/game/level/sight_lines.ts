import type { Area, World } from "@proto/world";

import { floorHeight } from "./floor_height";
import { Grid } from "./grid";
import { bearing, distance, isLevel, moved, type Point, radians, relative } from "./ground";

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
    for (const area of world.areas) {
      const { walls, scene, bounds, storey } = area;
      if (area.outdoors) this.paintLand(area);
      for (const wall of walls) this.opaque.paint(storey, wall, 1);
      for (const { kind, area: foot } of scene?.room?.features ?? []) {
        if (kind !== "COLUMN" || !foot || !bounds) continue;
        this.opaque.paint(storey, { ...foot, x: bounds.x + foot.x, z: bounds.z + foot.z }, 1);
      }
      for (const { position, size, yaw, trunk } of [...(scene?.placements ?? []), ...area.border]) {
        if (!position || !size || !bounds) continue;
        const centre = { x: bounds.x + position.x, z: bounds.z + position.z, storey };
        const base = position.y - (area.outdoors ? floorHeight(area, centre) - area.elevation : 0);
        if (base > EYE_HEIGHT / 2 || base + size.height < EYE_HEIGHT) continue;
        const [width, depth] = [trunk ?? size.width, trunk ?? size.depth];
        this.paintBox(centre, radians(yaw), SOLID * width, SOLID * depth, 1);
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

  /** Its shut buildings. */
  private paintLand({ outdoors, bounds, storey }: Area): void {
    for (const { pose, shell } of outdoors?.lots ?? []) {
      const angle = radians(pose?.yaw ?? 0);
      const x = (bounds?.x ?? 0) + (pose?.position?.x ?? 0);
      const z = (bounds?.z ?? 0) + (pose?.position?.z ?? 0);
      for (const box of shell.flatMap(({ details }) => details?.bounds ?? [])) {
        const aside = moved({ x, z, storey }, angle + Math.PI / 2, box.x + box.width / 2);
        this.paintBox(moved(aside, angle, box.z + box.depth / 2), angle, box.width, box.depth, 1);
      }
    }
  }

  private paintBox(centre: Point, angle: number, width: number, depth: number, to: number): void {
    const point = { x: centre.x, z: centre.z, width: 0, depth: 0 };
    this.opaque.paint(centre.storey ?? 0, point, to, Math.hypot(width, depth) / 2, (middle) => {
      const [ahead, aside] = relative(middle, centre, angle);
      return Math.abs(ahead) <= depth / 2 && Math.abs(aside) <= width / 2;
    });
  }
}
