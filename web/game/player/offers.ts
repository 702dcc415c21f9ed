// Which control does each of the player's ground actions.

import type { StoryStep } from "@proto/mediator";
import type { Staging } from "@proto/staging";
import type { Connection, World } from "@proto/world";

import { actionRuleFor } from "../story/rules";
import type { StoryState } from "../story/story_state";

export const ACTION_CONTROLS = ["walk", "action", "menu"] as const;

export interface Offer {
  step: StoryStep;
  control: (typeof ACTION_CONTROLS)[number];
  /** What it can be done by: things that stand in the location by themselves, and its ways out. */
  things: string[];
  ways: Connection[];
}

const endsOf = ({ from, to }: Connection): string[] => [from?.location ?? "", to?.location ?? ""];

/** `here` is the player's location. */
export function offerOf(step: StoryStep, state: StoryState, world: World, here: string): Offer {
  const exits = world.connections.filter((way) => endsOf(way).includes(here));
  const leadingTo = (names: string[]): Connection[] =>
    exits.filter((way) => endsOf(way).some((end) => end !== here && names.includes(end)));
  const known = new Set([...world.props, ...world.characters].map(({ name }) => name));
  const things = step.arguments.flatMap((name) => {
    const [base = "", location] = state.chainOf(name).slice(-2);
    return location === here && base !== world.player && known.has(base) ? base : [];
  });
  const named = exits.filter((way) =>
    state.doorsOf(way).some((door) => step.arguments.includes(door)),
  );
  const ways = step.destination
    ? leadingTo([step.destination])
    : named.length + things.length > 0
      ? named
      : leadingTo(step.arguments);

  const allowed = {
    walk: step.destination !== "" && ways.length > 0,
    action: things.length + ways.length > 0,
    menu: true,
  };
  const wanted = actionRuleFor(world.staging as Staging, step)?.control;
  const possible = ACTION_CONTROLS.filter((control) => allowed[control]);
  const control = possible.find((each) => each === wanted) ?? possible[0] ?? "menu";
  return { step, control, things: [...new Set(things)], ways };
}
