// Finding the thing under the pointer, and carrying it about until it is let go.

import { MathUtils, type Object3D, Plane, Raycaster, Vector3 } from "three";

import type { BuiltScene } from "../../room/built_scene";
import * as plan from "../../room/floor_plan";
import type { Piece } from "../../room/furniture";
import { findSpace, type SpacePlan } from "../../room/spaces";
import type { Change } from "../address";
import { moveTo } from "../changes";

// In metres.
const GRID = 0.05;
/** What is no larger than this can be lifted from the floor onto furniture. */
const LARGEST_LIFTED = 0.6;

const UP = new Vector3(0, 1, 0);

export interface Hit {
  piece: Piece;
  point: Vector3;
}

/** The nearest of `pieces` that is shown and that the ray meets. */
export function pick(ray: Raycaster, pieces: Iterable<Piece>): Hit | undefined {
  const hits = [...pieces].flatMap((piece) => {
    const [hit] = piece.object.visible ? ray.intersectObject(piece.object) : [];
    return hit ? { piece, point: hit.point, distance: hit.distance } : [];
  });
  return hits.sort((a, b) => a.distance - b.distance)[0];
}

const snap = (metres: number): number => Math.round(metres / GRID) * GRID;

/** It moves the objects alone. The server has the last word on where the thing comes to rest. */
export class Drag {
  private readonly piece: Piece;
  /** From the thing's base to where it was taken hold of. */
  private readonly grip: Vector3;
  private readonly load: Piece[];
  private readonly others: Piece[];
  /** A thing stays in it. */
  private readonly space: SpacePlan;
  /** With its tiers, stages and galleries. */
  private readonly floor: Object3D[];

  constructor(
    private readonly built: BuiltScene,
    { piece, point }: Hit,
    private readonly isPlan: boolean,
  ) {
    this.piece = piece;
    this.grip = point.clone().sub(piece.object.position);
    const { space } = piece.placement;
    this.space = findSpace(built.scene, space) as SpacePlan;
    this.floor = built.shell.parts
      .filter((part) => part.space === this.space && part.role === "floor")
      .map(({ object }) => object);
    const all = [...built.pieces.values()].filter(({ placement }) => placement.space === space);
    this.load = all.filter((other) => built.stackUnder(other).includes(piece));
    this.others = all.filter((other) => !this.load.includes(other));
  }

  follow(ray: Raycaster): void {
    const { object, placement } = this.piece;
    const to = placement.support === "wall" ? this.onWall(ray) : this.inRoom(ray);
    if (!to) return;
    const step = to.sub(object.position);
    for (const carried of this.load) carried.object.position.add(step);
  }

  drop(): Change {
    const { position } = this.piece.object;
    return moveTo(this.built.scene, this.piece.placement.id, position, position.y);
  }

  /** Where its base is when the grip is under the pointer, at the height that it has now. */
  private level(ray: Raycaster, y = this.piece.object.position.y): Vector3 | undefined {
    const held = ray.ray.intersectPlane(new Plane(UP, -y - this.grip.y), new Vector3());
    return held?.sub(this.grip);
  }

  /** The same, on whichever level of the floor is there. */
  private onFloor({ ray }: Raycaster): Vector3 | undefined {
    const toBase = new Raycaster(ray.origin.clone().sub(this.grip), ray.direction);
    const hits = toBase.intersectObjects(this.floor);
    return hits.find(({ normal }) => (normal?.y ?? 0) > 0.5)?.point;
  }

  private inRoom(ray: Raycaster): Vector3 | undefined {
    const { placement } = this.piece;
    const { width, height, depth } = plan.sizeAsItLies(placement);
    const isHung = placement.support === "ceiling";
    const isLifted =
      placement.support === "floor" ? Math.max(width, height, depth) <= LARGEST_LIFTED : !isHung;
    const under = isLifted ? pick(ray, this.others) : undefined;
    if (under) return under.point;
    const to = isHung
      ? this.level(ray)
      : (this.onFloor(ray) ?? this.level(ray, this.space.elevation));
    const print = plan.footprintOf(placement);
    const [x, z] = [plan.reach(print, { x: 1, z: 0 }), plan.reach(print, { x: 0, z: 1 })];
    if (!to) return undefined;
    const held = plan.nearestIn(this.space.bounds, { x: snap(to.x), z: snap(to.z) }, { x, z });
    return to.setX(held.x).setZ(held.z);
  }

  private onWall(ray: Raycaster): Vector3 | undefined {
    const { object, placement } = this.piece;
    const { halfWidth, halfDepth } = plan.footprintOf(placement);
    const spots = this.space.walls.flatMap((wall) => {
      const inward = new Vector3(wall.inward.x, 0, wall.inward.z);
      const face = new Plane(inward, -plan.dot(wall.inward, wall.start) - halfDepth);
      if (!this.isPlan && inward.dot(ray.ray.direction) >= 0) return [];
      const point = this.isPlan ? this.level(ray) : ray.ray.intersectPlane(face, new Vector3());
      if (!point) return [];
      const gap = plan.distance(plan.nearestOn(wall, point), point);
      return { wall, point, gap };
    });
    const [best] = spots.sort((a, b) => a.gap - b.gap);
    if (!best) return undefined;
    const { wall, point } = best;
    const { x, z } = plan.ahead(plan.nearestOn(wall, point, halfWidth), wall.inward, halfDepth);
    const { elevation, room } = this.space;
    const highest = elevation + room.height - (placement.size?.height ?? 0);
    object.rotation.y = MathUtils.degToRad(plan.yawOf(wall.inward));
    const y = this.isPlan ? point.y : plan.between(snap(point.y - this.grip.y), elevation, highest);
    return new Vector3(x, y, z);
  }
}
