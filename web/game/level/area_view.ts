import type { Placement } from "@proto/layout";
import type { Model } from "@proto/model";
import type { Area } from "@proto/world";
import { Color, Group, type Object3D } from "three";

import { buildFurniture } from "../../room/furniture";
import { easing } from "../clock";
import { bake } from "./baking";
import { floorShadows } from "./floor_shadows";
import { distance, type Point, radians, relative, turn, yawOf } from "./ground";

/** How an area is lit: the player is in it, has been in it, or has not. */
export type Lighting = "present" | "known" | "unknown";

const TINTS: Record<Lighting, Color> = {
  present: new Color(1, 1, 1),
  known: new Color(0.1, 0.12, 0.18),
  unknown: new Color(0.022, 0.028, 0.05),
};
const FADE = easing(7);
/** Metres. What hangs on a wall from lower than this stays when the wall is cut. */
const HANGS_HIGH = 0.7;

interface Side {
  point: Point;
  inward: number;
  whole: Group;
  low: Group;
}

const isAlike = (a: number, b: number): boolean => Math.abs(turn(a, b)) < Math.PI / 4;

/** The side that something at `point`, facing `angle`, is fixed to. */
function sideBehind(sides: Side[], point: Point, angle: number): Side | undefined {
  const gap = (side: Side): number => Math.abs(relative(point, side.point, side.inward)[0]);
  return sides.filter(({ inward }) => isAlike(inward, angle)).sort((a, b) => gap(a) - gap(b))[0];
}

/** A location or corridor as it is drawn. Nothing is made until it is first needed. */
export class AreaView {
  readonly root = new Group();
  readonly tint = TINTS.unknown.clone();
  /** Of the stairs that rise from it, which are lit from either end. */
  readonly stairsTint = TINTS.unknown.clone();
  lighting: Lighting = "unknown";
  private readonly sides: Side[] = [];
  private isBuilt = false;
  private furnished: Promise<void> | undefined;

  /** `nodes` are its own of building.glb. */
  constructor(
    readonly area: Area,
    private readonly nodes: Object3D[],
    private readonly models: Model[],
  ) {
    this.root.name = area.name;
  }

  build(): void {
    if (this.isBuilt) return;
    this.isBuilt = true;
    const { corridor, outdoors, elevation } = this.area;
    const baked = (nodes: Object3D[], tint = this.tint): Group => bake(nodes, tint, elevation);
    const of = (kind: string, ...categories: string[]): Object3D[] =>
      this.nodes.filter(
        ({ userData }) =>
          userData["kind"] === kind &&
          (categories.length === 0 || categories.includes(String(userData["category"]))),
      );
    if (outdoors) {
      const flights = of("stairs", "stairs");
      const ground = [...of("terrain"), ...of("floor"), ...of("water")];
      const built = this.nodes.filter((node) => !flights.includes(node) && !ground.includes(node));
      this.root.add(
        baked(ground),
        bake(built, this.tint, elevation, true),
        baked(flights, this.stairsTint),
      );
      return;
    }
    const lows = of("wall", "low wall");
    const fittings = [...of("wall", "column", "railing"), ...of("stairs", "railing")];
    this.root.add(
      baked([...of("floor"), ...of("water"), ...fittings, ...(corridor ? lows : [])]),
      baked(of("stairs", "stairs"), this.stairsTint),
    );
    // Only a room's walls ever stand whole.
    if (corridor) return;
    for (const low of lows) {
      const [point, inward] = [low.position, yawOf(low)];
      const whole = of("wall", "wall").filter(
        (wall) => distance(wall.position, point) === 0 && yawOf(wall) === inward,
      );
      this.sides.push({ point, inward, whole: baked(whole), low: baked([low]) });
    }
    for (const side of this.sides) {
      const isIn = (node: Object3D): boolean =>
        sideBehind(this.sides, node.position, yawOf(node)) === side;
      side.whole.add(baked(of("window").filter(isIn)));
    }
    for (const { whole, low } of this.sides) this.root.add(whole, low);
  }

  /** After a failure, the next call tries again. */
  furnish(): Promise<void> {
    this.furnished ??= this.loadFurniture().catch((error: unknown) => {
      this.furnished = undefined;
      throw error;
    });
    return this.furnished;
  }

  step(): void {
    this.tint.lerp(TINTS[this.lighting], FADE);
  }

  settle(): void {
    this.tint.copy(TINTS[this.lighting]);
  }

  /** A wall stands whole if it hides nothing of this area from `eye`. With no eye, none does. */
  cutWallsFor(eye?: Point): void {
    for (const { point, inward, whole, low } of this.sides) {
      whole.visible = eye !== undefined && relative(eye, point, inward)[0] > 0;
      low.visible = !whole.visible;
    }
  }

  private async loadFurniture(): Promise<void> {
    const { scene, border, bounds, corridor, elevation, outdoors } = this.area;
    const byId = new Map(scene?.placements.map((placement) => [placement.id, placement]));
    const baseOf = (placement: Placement): Placement => {
      const under = byId.get(placement.support);
      return under ? baseOf(under) : placement;
    };
    const shown = [...byId.values(), ...border].filter((one) => baseOf(one).support !== "ceiling");
    const pieces = await buildFurniture(shown, this.models);
    this.build();

    const groups = new Map<Side | undefined, Object3D[]>([[undefined, []]]);
    for (const { placement, object } of pieces) {
      object.position.x += bounds?.x ?? 0;
      object.position.y += elevation;
      object.position.z += bounds?.z ?? 0;
      object.updateMatrixWorld(true);
      const { support, position, yaw } = baseOf(placement);
      const hangs = support === "wall" && (position?.y ?? 0) > HANGS_HIGH;
      const side = hangs ? sideBehind(this.sides, object.position, radians(yaw)) : undefined;
      if (hangs && corridor) continue;
      groups.set(side, [...(groups.get(side) ?? []), object]);
    }
    for (const [side, objects] of groups) {
      const baked = bake(objects, this.tint, elevation, outdoors !== undefined);
      if (side) side.whole.add(baked);
      else if (corridor) this.root.add(baked);
      else this.root.add(baked, floorShadows(this.area, baked));
    }
  }
}
