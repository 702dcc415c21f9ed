import type { Area, Connection, Doorway } from "@proto/world";
import * as THREE from "three";

import { easing } from "../clock";
import { bake } from "./baking";
import { distance, isLevel, moved, type Point, pointOf, radians, relative, yawOf } from "./ground";

const SWING = easing(9);
/** Radians. */
const WIDE_OPEN = 1.5;
/** Metres from the middle of a shut doorway to the nearest that a walker gets. */
const KEEP_OFF = 0.38;
const AT_PASSAGE = 0.55;
const BAR_HEIGHT = 0.85;
const [OPEN_GLOW, SHUT_GLOW] = [new THREE.Color(0x4fe0a0), new THREE.Color(0xff4438)];

/** One end of a connection. */
export interface End {
  location: string;
  point: Point;
  /** Toward the location. */
  inward: number;
  inside: Point;
  /** Of its floor. */
  y: number;
}

function endOf(doorway: Doorway | undefined, areas: Area[]): End {
  const storey = areas.find(({ name }) => name === doorway?.location)?.storey;
  return {
    location: doorway?.location ?? "",
    point: pointOf(doorway?.pose?.position, storey),
    inward: radians(doorway?.pose?.yaw ?? 0),
    inside: pointOf(doorway?.inside, storey),
    y: doorway?.pose?.position?.y ?? 0,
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
  private readonly frame = new THREE.Group();
  private readonly marks: Map<End, THREE.Object3D>;
  private openness = 1;
  private readonly leaves: { leaf: THREE.Object3D; side: number }[] = [];

  private readonly glow = new THREE.MeshBasicMaterial();

  /** `corridors` are the areas that lie between its ends. */
  constructor(
    readonly connection: Connection,
    areas: Area[],
    readonly corridors: string[] = [],
  ) {
    this.ends = [endOf(connection.from, areas), endOf(connection.to, areas)];
    this.gates = ["PASSAGE", "STAIRS"].includes(connection.kind) ? this.ends : [this.ends[0]];
    const locations = this.ends.map(({ location }) => location);
    this.root.name = connection.door || locations.join(":door:");
    this.root.userData = { kind: "door", locations };
    this.arrows = new Map(this.ends.map((end) => [end.location, this.arrow(end)]));
    this.marks = new Map(this.ends.map((end) => [end, this.mark(end)]));
    this.root.add(this.frame, ...this.arrows.values(), ...this.marks.values());
  }

  /** The areas that a walker crosses on the way through. */
  get areas(): string[] {
    return [...this.ends.map(({ location }) => location), ...this.corridors];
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
      this.frame.add(bake([node], this.tint, node.position.y));
      return;
    }
    const hinge = new THREE.Group();
    hinge.position.copy(node.position);
    hinge.rotation.y = yawOf(node);
    node.position.set(0, 0, 0);
    node.updateMatrixWorld(true);
    const leaf = new THREE.Group();
    const baked = bake([node], this.tint, 0);
    baked.rotation.y = -hinge.rotation.y;
    leaf.name = "leaf";
    this.frame.add(hinge.add(leaf.add(baked)));
    this.leaves.push({ leaf, side: String(node.userData["id"]).endsWith(":1") ? 1 : -1 });
  }

  /** Whether a step from one point to the other runs into it. One who is in it may get out. */
  blocks(from: Point, to: Point): boolean {
    return (
      this.isShut &&
      this.gates.some(({ point, inward }) => {
        if (!isLevel(to, point) || distance(to, point) > this.connection.width) return false;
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

  /** Before a frame: hides what is over `storey`. */
  cutAbove(storey: number): void {
    const isShown = ({ point }: End): boolean => (point.storey ?? 0) <= storey;
    this.frame.visible = this.ends.every(isShown);
    for (const [end, mark] of this.marks)
      mark.visible = isShown(end) && (this.isShut || this.connection.kind !== "STAIRS");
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
  private arrow({ point, inward, y }: End): THREE.Mesh {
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
    arrow.position.set(x, y + 0.045, z);
    arrow.rotation.y = inward;
    return arrow;
  }

  /** The dark beyond a passage, whose wall is unbroken, or the bar across stairs that are shut. */
  private mark({ point, inward, y }: End): THREE.Object3D {
    const { kind, width, height } = this.connection;
    if (kind === "STAIRS") {
      const bar = new THREE.Mesh(new THREE.BoxGeometry(width, 0.08, 0.05), this.glow);
      bar.position.set(point.x, y + BAR_HEIGHT, point.z);
      bar.rotation.y = inward;
      return bar;
    }
    if (kind !== "PASSAGE") return new THREE.Group();
    const dark = new THREE.Mesh(
      new THREE.BoxGeometry(width, height, 0.02),
      new THREE.MeshBasicMaterial({ color: 0x06070b }),
    );
    const { x, z } = moved(point, inward, 0.2);
    dark.position.set(x, y + height / 2, z);
    dark.rotation.y = inward;
    return dark;
  }
}
