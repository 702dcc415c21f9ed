// A story's names and actions in words for the player.

import type { StoryStep } from "@proto/mediator";
import type { Staging } from "@proto/staging";
import type { World } from "@proto/world";

import { capitalised } from "../../shell/words";
import { type Binding, fillIn } from "./formula";
import { actionRuleFor } from "./rules";

export const spaced = (name: string): string => name.replace(/[_-]+/g, " ");

export class Phrases {
  private readonly people: Set<string>;
  private readonly places: Set<string>;
  /** Words of an action's name that say nothing, as in take-thing. */
  private readonly filler: Set<string>;

  constructor(
    world: World,
    private readonly staging: Staging,
  ) {
    this.people = new Set(world.characters.map(({ name }) => name));
    this.places = new Set(world.areas.map(({ name }) => name));
    const { vague = [], character = [], location = [] } = staging.predicates ?? {};
    this.filler = new Set([...vague, ...character, ...location, "person"]);
  }

  readonly name = (name: string): string =>
    this.people.has(name) ? capitalised(spaced(name)) : spaced(name);

  fill(text: string, binding: Binding): string {
    return fillIn(text, binding, this.name);
  }

  /** What a character was seen to do at `here`. */
  event(step: StoryStep, here: string): string {
    const who = capitalised(this.name(step.actor));
    if (step.destination) return `${who} goes to the ${this.name(step.destination)}.`;
    const [verb = "", ...rest] = this.action(step, here).split(/(?=[ :])/);
    const third = verb
      .toLowerCase()
      .replace(/(?<=[^aeiou])y$/, "ie")
      .replace(/(?<=s|sh|ch|x|o)$/, "e");
    return `${who} ${third}s${rest.join("")}.`;
  }

  /** As a command to its actor, who is at `here`. */
  action(step: StoryStep, here: string): string {
    const label = actionRuleFor(this.staging, step)?.label;
    const numbered = Object.fromEntries(step.arguments.map((name, i) => [`?${i + 1}`, name]));
    if (label) return this.fill(label, numbered);
    const verb = step.name.split(/[_-]/).filter((word, i) => i === 0 || !this.filler.has(word));
    const others = step.arguments.toSpliced(step.arguments.indexOf(step.actor), 1);
    const objects = [...new Set(others)].filter((name) => name !== here && !verb.includes(name));
    if (step.destination) {
      const by = objects.filter((name) => !this.places.has(name)).map(this.name);
      const way = by.length > 0 ? `, by ${by.join(", ")}` : "";
      return `${capitalised(verb[0] ?? "")} to ${this.name(step.destination)}${way}`;
    }
    const joint = objects.length === 0 ? "" : verb.length > 1 || objects.length > 1 ? ": " : " ";
    return capitalised(verb.join(" ")) + joint + objects.map(this.name).join(", ");
  }
}
