// A story's names in words for the player. Its steps and turns come in prose from the mediator.

import type { Staging } from "@proto/staging";
import type { World } from "@proto/world";

import { capitalised } from "../../shell/words";
import { type Binding, fillIn } from "./formula";

export const spaced = (name: string): string => name.replace(/[_-]+/g, " ");

export class Phrases {
  private readonly people: Set<string>;
  private readonly nouns: Map<string, string>;

  constructor(world: World, staging: Staging) {
    this.people = new Set(world.characters.map(({ name }) => name));
    this.nouns = new Map(staging.nouns.map(({ name, text }) => [name, text]));
  }

  readonly name = (name: string): string =>
    this.nouns.get(name) || (this.people.has(name) ? capitalised(spaced(name)) : spaced(name));

  fill(text: string, binding: Binding): string {
    return fillIn(text, binding, this.name);
  }
}
