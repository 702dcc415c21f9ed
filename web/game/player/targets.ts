// What the action key can be pressed by, and which of those the player means.

import type { PlayerView } from "@proto/mediator";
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

/** Looking at a thing, or talk that changes nothing. It takes no turn. */
export interface Aside {
  label: string;
  text: string;
}

export interface Target {
  /** None for a door. */
  object?: GameObject;
  readonly point: Point;
  offers: Offer[];
  screens: ScreenRule[];
  asides: Aside[];
}

/** Only where the author has written something. */
function asidesOf(name: string, view: PlayerView | undefined, staging: Staging): Aside[] {
  const thing = view?.things.find((each) => each.name === name);
  if (!thing) return [];
  const speaks = staging.remarks.some(({ speaker, about }) => speaker === name && !about);
  const isDescribed = staging.nouns.some(
    (noun) => noun.name === name && noun.descriptions.length > 0,
  );
  return [
    ...(speaks ? [{ label: `Talk to ${thing.text}`, text: thing.greeting }] : []),
    ...(isDescribed ? [{ label: `Look at ${thing.text}`, text: thing.description }] : []),
  ];
}

export const countOf = ({ offers, screens, asides }: Target): number =>
  offers.length + screens.length + asides.length;

export function targetsIn(
  here: string,
  offers: Offer[],
  objects: GameStateManager,
  level: Level,
  view: PlayerView | undefined,
): Target[] {
  const staging = level.world.staging as Staging;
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
        .flatMap(({ thing }) => screenRuleFor(staging, thing) ?? []),
      asides: present
        .filter(({ base }) => base === object && base.name !== level.world.player)
        .flatMap(({ name }) => asidesOf(name, view, staging)),
    }));
  const doors = level.doorsOf(here).flatMap((door) =>
    [...new Set([door.endAt(here) ?? [], door.gates].flat())]
      .filter(({ point }) => point.storey === level.area(here)?.storey)
      .map(({ point }) => ({
        point,
        offers: keyed.filter(({ ways }) => ways.includes(door.connection)),
        screens: [],
        asides: asidesOf(door.connection.door, view, staging),
      })),
  );
  return [...things, ...doors].filter((target) => countOf(target) > 0);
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
