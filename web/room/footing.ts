// What a walker stands on and bumps into of the building itself. It is felt for in the renderer's
// triangles, so stairs, tiers and rails are walked as they are drawn.

import type { Position } from "@proto/space";
import { HEAD_HEIGHT, WALKER_RADIUS } from "@space";
import { Box3, type Object3D, Raycaster, Vector3 } from "three";

import { distance, type Point } from "./floor_plan";
import type { Ground } from "./land";
import { EYE_HEIGHT } from "./walking";

// In metres.
/** Up or down: a tier of seats, and no stage. */
const HIGHEST_STEP = 0.46;
const STRIDE = 0.1;
/** Above the feet: over the next two risers, at a handrail, and at the eyes. */
const FEELERS = [0.55, 0.9, EYE_HEIGHT];
/** A crack between two floors is no hole. */
const CRACK = 0.04;

const DOWN = new Vector3(0, -1, 0);

export interface Solid {
  object: Object3D;
  box: Box3;
}

export class Footing {
  private readonly ray = new Raycaster();

  /** Where `ground` gives a height, one stands on that too. Nobody walks into the `waters`. */
  constructor(
    private readonly solids: Solid[],
    private readonly ground: (at: Position) => Ground | undefined = () => undefined,
    private readonly waters: Solid[] = [],
  ) {}

  /** Of the first thing under the head of one whose feet are at `y`, down to a step below them. */
  heightAt({ x, z }: Point, y: number): number | undefined {
    const head = new Vector3(x, y + HEAD_HEIGHT, z);
    const built = this.feel(head, DOWN, HEAD_HEIGHT + HIGHEST_STEP)?.y;
    const ground = this.ground({ x, y, z });
    if (!ground || (built !== undefined && built >= ground.y)) return built;
    const isWet = this.feel(head, DOWN, head.y - ground.y, this.waters) !== undefined;
    return isWet || ground.isSteep || ground.y < y - HIGHEST_STEP ? undefined : ground.y;
  }

  /** Where one ends who walks from `from` toward `to`, sliding along rails, edges and risers. */
  climb(from: Position, to: Point): Position {
    const strides = Math.ceil(distance(from, to) / STRIDE);
    const [x, z] = [(to.x - from.x) / strides, (to.z - from.z) / strides];
    let at = from;
    for (let stride = 0; stride < strides; stride++) {
      const [more, less] =
        Math.abs(x) > Math.abs(z)
          ? [
              [x, 0],
              [0, z],
            ]
          : [
              [0, z],
              [x, 0],
            ];
      at = this.stride(at, [x, z]) ?? this.stride(at, more) ?? this.stride(at, less) ?? at;
    }
    return at;
  }

  private stride(from: Position, [x = 0, z = 0]: number[]): Position | undefined {
    const length = Math.hypot(x, z);
    if (length < 1e-4) return undefined;
    const way = new Vector3(x / length, 0, z / length);
    const bumps = (height: number) =>
      this.feel(new Vector3(from.x, from.y + height, from.z), way, length + WALKER_RADIUS / 2);
    if (FEELERS.some(bumps)) return undefined;
    const to = new Vector3(from.x + x, 0, from.z + z);
    const y =
      this.heightAt(to, from.y) ?? this.heightAt(to.clone().addScaledVector(way, CRACK), from.y);
    return y === undefined || y > from.y + HIGHEST_STEP ? undefined : { x: to.x, y, z: to.z };
  }

  private feel(
    from: Vector3,
    way: Vector3,
    reach: number,
    among = this.solids,
  ): Vector3 | undefined {
    const swept = new Box3().setFromPoints([from, from.clone().addScaledVector(way, reach)]);
    const near = among.filter(({ box }) => box.intersectsBox(swept));
    this.ray.set(from, way);
    this.ray.far = reach;
    return this.ray.intersectObjects(near.map(({ object }) => object))[0]?.point;
  }
}
