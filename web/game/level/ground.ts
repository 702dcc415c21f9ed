// Points on the ground. An angle is in radians from +Z toward +X, as a yaw is.

import type { Object3D } from "three";

import type { Point as PlanPoint } from "../../room/floor_plan";

export { distance } from "../../room/floor_plan";

export interface Point extends PlanPoint {
  /** By default the ground floor. */
  storey?: number;
  /** On stairs between storeys, the y under foot. */
  tread?: number;
}

export const pointOf = (position: PlanPoint | undefined, storey = 0): Point => ({
  x: position?.x ?? 0,
  z: position?.z ?? 0,
  storey,
});

export const isLevel = (a: Point, b: Point): boolean => (a.storey ?? 0) === (b.storey ?? 0);

export const bearing = (from: Point, to: Point): number => Math.atan2(to.x - from.x, to.z - from.z);
export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export const moved = ({ x, z, storey = 0 }: Point, angle: number, length: number): Point => ({
  x: x + Math.sin(angle) * length,
  z: z + Math.cos(angle) * length,
  storey,
});

/** The shorter turn from one angle to another. */
export const turn = (from: number, to: number): number =>
  Math.atan2(Math.sin(to - from), Math.cos(to - from));

/** How far `point` is before something at `origin` that faces `angle`, and how far to its side. */
export function relative(point: Point, origin: Point, angle: number): [number, number] {
  const [x, z] = [point.x - origin.x, point.z - origin.z];
  return [x * Math.sin(angle) + z * Math.cos(angle), x * Math.cos(angle) - z * Math.sin(angle)];
}

/** Of something that is turned only about +Y. */
export const yawOf = ({ quaternion }: Object3D): number =>
  2 * Math.atan2(quaternion.y, quaternion.w);
