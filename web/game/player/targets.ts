// What the action key can be pressed by, and which of those the player means.

import type { ScreenRule, Staging } from "@proto/staging";

import type { GameStateManager } from "../game_state_manager";
import type { Level } from "../level";
import { bearing, distance, type Point, pointOf, turn } from "../level/ground";
import type { GameObject } from "../objects/game_object";
import { screenRuleFor } from "../story/rules";
import type { Offer } from "./offers";

/** Metres from the player's middle. */
const REACH = 0.95;
const BY_STAND = 0.4;
/** Metres that a target counts as further for each radian that it is to the side. */
const ASIDE = 0.5;

export interface Target {
  /** None for a door. */
  object?: GameObject;
  readonly point: Point;
  offers: Offer[];
  screens: ScreenRule[];
}

export function targetsIn(
  here: string,
  offers: Offer[],
  objects: GameStateManager,
  level: Level,
): Target[] {
  const keyed = offers.filter(({ control }) => control === "action");
  const present = objects.all.filter(({ location }) => location === here);
  const things = present
    .filter(({ host }) => !host)
    .map((object) => ({
      object,
      get point() {
        return object.point;
      },
      offers: keyed.filter((offer) => offer.things.includes(object.name)),
      screens: present
        .filter(({ base, isCharacter }) => base === object && !base.isCharacter && !isCharacter)
        .flatMap(({ thing }) => screenRuleFor(level.world.staging as Staging, thing) ?? []),
    }));
  const doors = level.doorsOf(here).flatMap((door) =>
    [...new Set([door.endAt(here) ?? [], door.gates].flat())]
      .filter(({ point }) => point.storey === level.area(here)?.storey)
      .map(({ point }) => ({
        point,
        offers: keyed.filter(({ ways }) => ways.includes(door.connection)),
        screens: [],
      })),
  );
  return [...things, ...doors].filter((target) => target.offers.length + target.screens.length > 0);
}

/** The nearest in reach, with a liking for what the player faces. */
export function focusOf(player: GameObject, targets: Target[]): Target | undefined {
  let [best, least]: [Target | undefined, number] = [undefined, Infinity];
  for (const target of targets) {
    const { object, point } = target;
    const gap = object?.gapTo(player.point) ?? distance(player.point, point) - 0.3;
    // The world promises that a prop can be used from its stand, whatever is between them.
    const isByStand =
      object?.thing.pose !== undefined &&
      distance(point, pointOf(object.thing.pose.position)) === 0 &&
      distance(player.point, pointOf(object.thing.stand)) < BY_STAND;
    const cost = gap + ASIDE * Math.abs(turn(player.heading, bearing(player.point, point)));
    if ((gap < REACH || isByStand) && cost < least) [best, least] = [target, cost];
  }
  return best;
}
