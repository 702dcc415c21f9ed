// Which keys bring the player nearer to a goal.

import type { World } from "@proto/world";

import { STEP, STEP_MS } from "../../../web/game/clock";
import type { Inspection } from "../../../web/game/inspection";
import {
  bearing,
  distance,
  moved,
  type Point,
  radians,
  turn,
} from "../../../web/game/level/ground";
import { Navigation } from "../../../web/game/level/navigation";

const SPEED = 3.2;
const LONGEST_STRIDE = 25;
const COMPASS = Array.from({ length: 8 }, (_, i) => (i * Math.PI) / 4);

type Scene = Pick<Inspection, "player" | "camera" | "cones">;

interface Stride {
  keys: string[];
  ms: number;
}

const navigations = new WeakMap<World, Navigation>();

export function navigationOf(world: World): Navigation {
  const navigation = navigations.get(world) ?? new Navigation(world);
  navigations.set(world, navigation);
  return navigation;
}

function keysFor(angle: number): string[] {
  const [right, down] = [Math.sin(angle), Math.cos(angle)];
  const keys = { KeyD: right > 0.3, KeyA: right < -0.3, KeyS: down > 0.3, KeyW: down < -0.3 };
  return Object.entries(keys).flatMap(([key, isHeld]) => (isHeld ? key : []));
}

/** How deep in the cones, with a margin, a point is. */
export function dangerAt(point: Point, cones: Inspection["cones"]): number {
  return cones.reduce((sum, cone) => {
    const nearness = cone.range + 0.4 - distance(cone, point);
    const inside =
      radians(cone.angle) / 2 + 0.35 - Math.abs(turn(cone.facing, bearing(cone, point)));
    return sum + Math.max(Math.min(nearness, 2 * inside), 0);
  }, 0);
}

export class Route {
  private readonly navigation: Navigation;
  /** From each cell to the goal. */
  private readonly cells = new Map<number, number>();

  constructor(
    world: World,
    private readonly goal: Point,
    areas: string[],
  ) {
    const navigation = (this.navigation = navigationOf(world));
    const { free } = navigation;
    this.cells.set(free.indexOf(navigation.nearest(goal, areas) ?? goal), 0);
    for (const [index, steps] of this.cells) {
      for (const next of free.around(index)) {
        const middle = free.middleOf(next);
        const isFloor =
          navigation.isFree(middle) && areas.includes(navigation.areaAt(middle)?.name ?? "");
        if (isFloor && !this.cells.has(next)) this.cells.set(next, steps + 1);
      }
    }
  }

  leadsTo(goal: Point): boolean {
    return distance(goal, this.goal) < 0.3;
  }

  /** Whether the next few metres of the way lead into a cone. */
  isWatched({ player, cones }: Scene): boolean {
    let point: Point = player;
    for (let i = 0; i < 12; i++) {
      const onward = COMPASS.map((angle) => moved(point, angle, 0.2));
      point = onward.reduce((a, b) => (this.left(b) < this.left(a) ? b : a), point);
      if (dangerAt(point, cones) > 0) return true;
    }
    return false;
  }

  left(point: Point): number {
    return this.cells.get(this.navigation.free.indexOf(point)) ?? Infinity;
  }

  /** The straight run that gets nearest. At the goal, a turn toward it. */
  stride({ player, camera }: Scene): Stride {
    let best = { angle: bearing(player, this.goal), steps: 10, cost: this.left(player) };
    for (const angle of COMPASS) {
      for (let steps = 1; steps <= LONGEST_STRIDE; steps++) {
        const point = moved(player, angle, steps * SPEED * STEP);
        if (this.left(point) === Infinity) break;
        if (this.left(point) < best.cost) best = { angle, steps, cost: this.left(point) };
      }
    }
    const off = turn(player.heading, best.angle);
    if (camera !== "3d") return { keys: keysFor(best.angle), ms: best.steps * STEP_MS };
    if (Math.abs(off) < 0.03) return { keys: ["KeyW"], ms: best.steps * STEP_MS };
    return { keys: [off > 0 ? "KeyA" : "KeyD"], ms: Math.ceil(Math.abs(off) / 3 / STEP) * STEP_MS };
  }
}
