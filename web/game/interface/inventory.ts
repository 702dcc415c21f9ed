import type { StoryThing, World } from "@proto/world";

import { fill, h } from "../../shell/dom";
import { portrait } from "../art/portraits";
import { artOf } from "../art/casting";
import type { Phrases } from "../story/phrases";

const FEWEST_SLOTS = 3;
const PIXELS = 112;

export class Inventory {
  readonly element = h("ul", { class: "inventory", "aria-label": "Inventory" });
  private readonly slots = new Map<string, HTMLElement>();

  constructor(
    private readonly world: World,
    private readonly phrases: Phrases,
  ) {}

  show(held: string[]): void {
    const things = [...this.world.props, ...this.world.characters].filter(({ name }) =>
      held.includes(name),
    );
    const empty = Array.from({ length: FEWEST_SLOTS - things.length }, () =>
      h("li", { "aria-hidden": true }),
    );
    fill(
      this.element,
      things.map((thing) => this.slotOf(thing)),
      empty,
    );
  }

  private slotOf(thing: StoryThing): HTMLElement {
    const slot =
      this.slots.get(thing.name) ??
      h(
        "li",
        { class: "full" },
        portrait(artOf(thing, this.world.models), PIXELS),
        h("span", {}, this.phrases.name(thing.name)),
      );
    this.slots.set(thing.name, slot);
    return slot;
  }
}
