import type { Connection, Doorway } from "@proto/world";
import * as THREE from "three";

import { easing } from "../clock";
import { bake } from "./baking";
import { distance, moved, type Point, pointOf, radians, relative, yawOf } from "./ground";

const SWING = easing(9);
/** Radians. */
const WIDE_OPEN = 1.5;
/** Metres from the middle of a shut doorway to the nearest that a walker gets. */
const KEEP_OFF = 0.38;
const AT_PASSAGE = 0.55;
const [OPEN_GLOW, SHUT_GLOW] = [new THREE.Color(0x4fe0a0), new THREE.Color(0xff4438)];

/** One end of a connection. */
export interface End {
  location: string;
  point: Point;
  /** Toward the location. */
  inward: number;
  inside: Point;
}

function endOf(doorway?: Doorway): End {
  return {
    location: doorway?.location ?? "",
    point: pointOf(doorway?.pose?.position),
    inward: radians(doorway?.pose?.yaw ?? 0),
    inside: pointOf(doorway?.inside),
  };
}

/** The way between two locations, with its leaves if it has any. */
export class Door {
  readonly root = new THREE.Group();
  readonly tint = new THREE.Color();
  readonly ends: [End, End];
  /** Those where it can be shut. */
  readonly gates: End[];
  /** By the location that each lies in. */
  readonly arrows: Map<string, THREE.Object3D>;
  isShut = false;
  private openness = 1;
  private readonly leaves: { leaf: THREE.Object3D; side: number }[] = [];

  private readonly glow = new THREE.MeshBasicMaterial();

  constructor(readonly connection: Connection) {
    this.ends = [endOf(connection.from), endOf(connection.to)];
    this.gates = connection.kind === "PASSAGE" ? this.ends : [this.ends[0]];
    const locations = this.ends.map(({ location }) => location);
    this.root.name = connection.door || locations.join(":door:");
    this.root.userData = { kind: "door", locations };
    if (connection.kind === "PASSAGE") this.root.add(...this.ends.map((end) => this.recess(end)));
    this.arrows = new Map(this.ends.map((end) => [end.location, this.arrow(end)]));
    this.root.add(...this.arrows.values());
  }

  /** The areas that a walker crosses on the way through. */
  get areas(): string[] {
    return [...this.ends.map(({ location }) => location), this.connection.corridor].filter(Boolean);
  }

  endAt(location: string): End | undefined {
    return this.ends.find((end) => end.location === location);
  }

  endBeyond(location: string): End {
    return this.ends[this.ends[0].location === location ? 1 : 0];
  }

  /** Takes a frame, threshold or leaf of building.glb. */
  hang(node: THREE.Object3D): void {
    if (node.userData["category"] !== "door leaf") {
      this.root.add(bake([node], this.tint));
      return;
    }
    const hinge = new THREE.Group();
    hinge.position.copy(node.position);
    hinge.rotation.y = yawOf(node);
    node.position.set(0, 0, 0);
    node.updateMatrixWorld(true);
    const leaf = new THREE.Group();
    const baked = bake([node], this.tint);
    baked.rotation.y = -hinge.rotation.y;
    leaf.name = "leaf";
    this.root.add(hinge.add(leaf.add(baked)));
    this.leaves.push({ leaf, side: String(node.userData["id"]).endsWith(":1") ? 1 : -1 });
  }

  /** Whether a step from one point to the other runs into it. One who is in it may get out. */
  blocks(from: Point, to: Point): boolean {
    return (
      this.isShut &&
      this.gates.some(({ point, inward }) => {
        if (distance(to, point) > this.connection.width) return false;
        const ahead = Math.abs(relative(to, point, inward)[0]);
        return ahead < KEEP_OFF && ahead < Math.abs(relative(from, point, inward)[0]) - 1e-9;
      })
    );
  }

  /** Whether one at `point` in `location`, going along `angle`, walks into its recess. */
  isEnteredAsPassage(location: string, point: Point, angle: number): boolean {
    const end = this.endAt(location);
    if (!end || this.connection.kind !== "PASSAGE" || Math.cos(angle - end.inward) > -0.5)
      return false;
    const [ahead, aside] = relative(point, end.point, end.inward);
    return Math.abs(ahead) < AT_PASSAGE && Math.abs(aside) < this.connection.width / 2;
  }

  step(share = SWING): void {
    this.openness += (Number(!this.isShut) - this.openness) * share;
    const slides = this.connection.door_style === "sliding";
    for (const { leaf, side } of this.leaves) {
      if (slides) leaf.scale.x = 1 - 0.9 * this.openness;
      else leaf.rotation.y = side * WIDE_OPEN * this.openness;
    }

    this.glow.color.copy(SHUT_GLOW).lerp(OPEN_GLOW, this.openness).multiply(this.tint);
  }

  /** From above a doorway may be seen edge on, so a mark on the floor shows it, and if it is shut. */
  private arrow({ point, inward }: End): THREE.Mesh {
    const corners = [
      [0, 0],
      [0.3, 0.2],
      [0.3, 0.32],
      [0, 0.12],
      [-0.3, 0.32],
      [-0.3, 0.2],
    ] as const;
    const outline = new THREE.Shape(corners.map(([x, ahead]) => new THREE.Vector2(x, -ahead)));
    const arrow = new THREE.Mesh(new THREE.ShapeGeometry(outline).rotateX(-Math.PI / 2), this.glow);
    const { x, z } = moved(point, inward, 0.32);
    arrow.position.set(x, 0.045, z);
    arrow.rotation.y = inward;
    return arrow;
  }

  /** The dark beyond a passage, whose wall is unbroken. */
  private recess({ point, inward }: End): THREE.Mesh {
    const { width, height } = this.connection;
    const dark = new THREE.Mesh(
      new THREE.BoxGeometry(width, height, 0.02),
      new THREE.MeshBasicMaterial({ color: 0x06070b }),
    );
    const { x, z } = moved(point, inward, 0.2);
    dark.position.set(x, height / 2, z);
    dark.rotation.y = inward;
    return dark;
  }
}
