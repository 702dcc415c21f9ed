import type { Size } from "@proto/space";
import type { StoryThing } from "@proto/world";

import type { Animation } from "../art/animations";
import { LOOKS } from "../art/looks";
import { distance, type Point, relative } from "../level/ground";
import type { Whereabouts } from "../story/story_state";

/** A prop or character that the state has somewhere. */
export class GameObject {
  point: Point = { x: 0, z: 0 };
  /** The y of the floor at its point, and its height over that. */
  floor = 0;
  elevation = 0;
  heading = 0;
  /** Of its head, from its heading. */
  glance = 0;
  /** Metres a second, in the last step. */
  speed = 0;
  gesture: { animation: Animation; time: number } | undefined;
  looks: string[] = [];
  /** What holds or bears it, unless it stands by itself. */
  host: GameObject | undefined;
  /** Among those that its host holds, or bears, and how many those are. */
  rank = 0;
  siblings = 1;
  /** Where it is, by itself or with its host. */
  location = "";
  readonly name: string;
  readonly size: Size;

  constructor(
    readonly thing: StoryThing,
    readonly isCharacter: boolean,
    public whereabouts: Whereabouts,
  ) {
    this.name = thing.name;
    this.size = thing.size ?? { width: 0, height: 0, depth: 0 };
  }

  /** The last of its hosts, or itself. */
  get base(): GameObject {
    return this.host?.base ?? this;
  }

  get isStill(): boolean {
    return this.host !== undefined || this.looks.some((name) => LOOKS.get(name)?.still);
  }

  /** From a point to its footprint. */
  gapTo(point: Point): number {
    if (this.isCharacter) return Math.max(distance(point, this.point) - this.size.depth / 2, 0);
    const [ahead, aside] = relative(point, this.point, this.heading);
    const beyond = (offset: number, length: number): number =>
      Math.max(Math.abs(offset) - length / 2, 0);
    return Math.hypot(beyond(ahead, this.size.depth), beyond(aside, this.size.width));
  }
}
