import type { SightCone } from "@proto/staging";
import * as THREE from "three";

import { WASH } from "../art/shapes";
import { STEP } from "../clock";
import { bearing, distance, moved, type Point, radians, turn } from "../level/ground";
import type { SightLines } from "../level/sight_lines";
import type { GameObject } from "../objects/game_object";

const RAYS = 40;
/** Metres. */
const OVER_RUGS = 0.05;
const RIM = 0.05;
/** Seconds in which full suspicion fades. */
const FORGETTING = 1.5;
const [CALM, ALARMED] = [new THREE.Color("#ffd84a"), new THREE.Color("#ff2a1c")];

/** A character's cone of sight, and how sure they are of what is in it. */
export class Lookout {
  readonly mesh = new THREE.Mesh(new THREE.RingGeometry(0, 1, RAYS, 3), WASH);
  /** At 1 the player has been seen. */
  suspicion = 0;
  /** Whether the cone's formula holds. */
  isWatching = false;

  constructor(
    readonly self: GameObject,
    readonly cone: SightCone,
    private readonly sightLines: SightLines,
  ) {
    const { count } = this.mesh.geometry.getAttribute("position");
    this.mesh.geometry.setAttribute(
      "color",
      new THREE.BufferAttribute(new Float32Array(4 * count), 4),
    );
    this.mesh.frustumCulled = false;
  }

  get facing(): number {
    return this.self.heading + this.self.glance;
  }

  sees(point: Point): boolean {
    const eye = this.self.point;
    return (
      this.isWatching &&
      distance(eye, point) <= this.cone.range &&
      Math.abs(turn(this.facing, bearing(eye, point))) <= radians(this.cone.angle) / 2 &&
      this.sightLines.isClear(eye, point)
    );
  }

  /** Whether the player, who is in sight or not, has been seen just now. */
  step(isInSight: boolean): boolean {
    const before = this.suspicion;
    const change = isInSight ? STEP / Math.max(this.cone.patience, STEP) : -STEP / FORGETTING;
    this.suspicion = THREE.MathUtils.clamp(before + change, 0, 1);
    return this.suspicion === 1 && before < 1;
  }

  /** Before a frame: a fan that fades outward, with a bright rim. */
  arrange(): void {
    const { geometry } = this.mesh;
    const [positions, colours] = [
      geometry.getAttribute("position"),
      geometry.getAttribute("color"),
    ];
    const { r, g, b } = CALM.clone().lerp(ALARMED, Math.sqrt(this.suspicion));
    for (let ray = 0; ray <= RAYS; ray++) {
      const angle = this.facing + (ray / RAYS - 0.5) * radians(this.cone.angle);
      const reach = this.sightLines.reach(this.self.point, angle, this.cone.range);
      const rim = Math.max(reach - RIM, 0);
      [0, rim, rim, reach].forEach((length, ring) => {
        const { x, z } = moved(this.self.point, angle, length);
        const index = ring * (RAYS + 1) + ray;
        positions.setXYZ(index, x, this.self.floor + OVER_RUGS, z);
        colours.setXYZW(index, r, g, b, [0.7, 0.3, 0.85, 0.85][ring] ?? 0);
      });
    }
    positions.needsUpdate = colours.needsUpdate = true;
  }
}
