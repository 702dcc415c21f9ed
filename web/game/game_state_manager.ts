// The paper's game state manager: after each change it creates, destroys and updates the game's
// objects to match the state.

import type { StoryEvent } from "@proto/mediator";
import type { StoryThing } from "@proto/world";
import { TOUCH } from "@space";

import type { Level } from "./level";
import { distance, isLevel, moved, type Point, radians } from "./level/ground";
import { GameObject } from "./objects/game_object";
import type { StoryState } from "./story/story_state";

/** Metres. */
const DROPPED_AHEAD = 0.55;
const BESIDE_HOLDER = 0.6;
const ROOM_ENOUGH = 0.8;

export class GameStateManager {
  /** Hosts come before what they hold. */
  all: GameObject[] = [];
  private readonly byName = new Map<string, GameObject>();

  /** `first` is the state that the level began in. */
  constructor(
    private readonly level: Level,
    private readonly first: StoryState,
  ) {}

  get(name: string): GameObject | undefined {
    return this.byName.get(name);
  }

  isInLight({ base }: GameObject): boolean {
    const { level } = this;
    return level.isLit(level.navigation.areaAt(base.point) ?? level.area(base.location));
  }

  /** The next `match` puts everything where a level begins with it. */
  clear(): void {
    this.byName.clear();
  }

  match(state: StoryState, cause?: StoryEvent): void {
    const { world, doors } = this.level;
    for (const door of doors) this.level.setShut(door, state.isShut(door.connection));
    const depth = ({ name }: StoryThing): number => state.chainOf(name).length;
    const things = [...world.characters, ...world.props].sort((a, b) => depth(a) - depth(b));
    for (const { name } of things) if (!state.isInWorld(name)) this.byName.delete(name);
    this.all = things.flatMap((thing) => this.update(thing, state, cause) ?? []);
    for (const object of this.all) {
      const { host, whereabouts } = object;
      if (!host) continue;
      const alike = this.all.filter(
        (o) => o.host === host && o.whereabouts.relation === whereabouts.relation,
      );
      [object.rank, object.siblings] = [alike.indexOf(object), alike.length];
    }
    this.step();
  }

  /** Each stands on the floor where it is, and what has a host goes where that goes. */
  step(): void {
    for (const object of this.all) {
      const { host } = object;
      object.floor = host?.floor ?? this.level.navigation.heightAt(object.point);
      if (!host) continue;
      const aside = object.isCharacter ? BESIDE_HOLDER * (object.rank + 1) : 0;
      object.point = moved(host.point, host.heading + 2, aside);
      object.heading = host.heading;
      object.speed = object.isCharacter ? host.speed : 0;
    }
  }

  /** Puts someone into a location at once: by its door from `from`, if there is one. */
  bringIn(object: GameObject, location: string, from: string): void {
    const end = this.level.doorBetween(from, location)?.endAt(location);
    object.point = end?.inside ?? this.roomiest(this.level.spawnsOf(location), object);
    object.heading = end?.inward ?? 0;
  }

  private update(thing: StoryThing, state: StoryState, cause?: StoryEvent): GameObject | undefined {
    const { world } = this.level;
    const whereabouts = state.whereabouts.get(thing.name);
    if (!whereabouts || !state.isInWorld(thing.name)) return undefined;
    const known = this.byName.get(thing.name);
    const object = known ?? new GameObject(thing, world.characters.includes(thing), whereabouts);
    this.byName.set(thing.name, object);
    const hasMoved = !known || known.whereabouts.host !== whereabouts.host;
    const wasHosted = known?.host !== undefined;
    object.whereabouts = whereabouts;
    object.location = state.chainOf(thing.name).at(-1) ?? "";
    object.host = this.byName.get(whereabouts.host);
    object.looks = this.looksOf(thing, state);

    if (object.host) object.elevation = 0;
    else if (!known || !object.isCharacter ? hasMoved : wasHosted) this.setDown(object, cause);
    else if (thing.name !== world.player && !this.level.isAtOrBy(object.point, object.location)) {
      this.bringIn(object, object.location, "");
    }
    return object;
  }

  private looksOf({ name }: StoryThing, state: StoryState): string[] {
    const rules = (this.level.world.staging?.looks ?? []).filter(
      ({ when, changed }) => state.match(when, name) && !(changed && this.first.match(when, name)),
    );
    return [...new Set(rules.map(({ look }) => look))];
  }

  /** Before whoever put it there, or else where the world has it, or else on free floor. */
  private setDown(object: GameObject, cause?: StoryEvent): void {
    const { thing, location } = object;
    const actor = this.byName.get(cause?.step?.actor ?? "");
    const dropped =
      actor !== object && actor?.location === location && !thing.fixed
        ? this.level.navigation.nearest(moved(actor.point, actor.heading, DROPPED_AHEAD), [
            location,
          ])
        : undefined;
    const pose =
      thing.location === location && thing.relation === "at" && !dropped ? thing.pose : undefined;
    const { level } = this;
    const own = level.pointIn(location, pose?.position);
    const height = (pose?.position?.y ?? 0) - level.navigation.heightAt(own);
    object.elevation = pose && height > TOUCH ? height : 0;
    const spots = level.area(location)?.spots.map((spot) => level.pointIn(location, spot)) ?? [];
    object.heading = radians(pose?.yaw ?? 0);
    if (dropped ?? pose) object.point = dropped ?? own;
    else if (object.isCharacter) this.bringIn(object, location, "");
    else object.point = this.roomiest(spots, object);
  }

  /** The first of `points` that nothing else is near. */
  private roomiest(points: Point[], object: GameObject): Point {
    const others = [...this.byName.values()].filter((other) => other !== object);
    const isFree = (point: Point): boolean =>
      others.every((o) => !isLevel(o.point, point) || distance(o.point, point) > ROOM_ENOUGH);
    return points.find(isFree) ?? points[0] ?? object.point;
  }
}
