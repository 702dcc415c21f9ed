import type { Connection, World } from "@proto/world";

import { Facts } from "./facts";
import { type Binding, solve } from "./formula";

export interface Whereabouts {
  relation: "at" | "has" | "on" | "in";
  /** A location for "at", and otherwise a prop or character. */
  host: string;
}

/** What one state says of space, read with the world's vocabulary. */
export class StoryState {
  readonly facts: Facts;
  /** Of everything that is anywhere. */
  readonly whereabouts = new Map<string, Whereabouts>();
  private readonly closed: Set<string>;
  private readonly doorsBetween: string[][];

  constructor(
    texts: Iterable<string>,
    private readonly world: World,
  ) {
    const facts = (this.facts = new Facts(texts));
    const words = world.staging?.predicates;
    const locations = new Set(world.areas.map(({ name }) => name));
    for (const relation of ["has", "in", "on", "at"] as const) {
      for (const pair of facts.of(words?.[relation] ?? [], 2)) {
        const [thing = "", host = ""] = relation === "has" ? pair.toReversed() : pair;
        if (this.whereabouts.has(thing) || locations.has(thing)) continue;
        const meant = locations.has(host) ? "at" : relation === "at" ? "on" : relation;
        this.whereabouts.set(thing, { relation: meant, host });
      }
    }
    const closing = words?.closed ?? [];
    this.closed = new Set([1, 2].flatMap((n) => facts.of(closing, n)).map((of) => of.join(" ")));
    this.doorsBetween = facts.of(words?.between ?? [], 3);
  }

  /** The first way in which a formula holds, if it does. */
  match(formula: string, self?: string): Binding | undefined {
    for (const binding of this.matches(formula, self)) return binding;
    return undefined;
  }

  matches(formula: string, self?: string): Iterable<Binding> {
    const binding: Binding = { "?player": this.world.player, ...(self && { "?self": self }) };
    return solve(formula, this.facts, binding);
  }

  /** The thing, its holder, and so on, up to its location if it has one. */
  chainOf(name: string): string[] {
    const chain: string[] = [];
    for (let next: string | undefined = name; next !== undefined && !chain.includes(next);) {
      chain.push(next);
      next = this.whereabouts.get(next)?.host;
    }
    return chain;
  }

  /** Whether it is in a location, by itself or with its holder, and is not shut in anything. */
  isInWorld(name: string): boolean {
    for (const link of this.chainOf(name)) {
      const place = this.whereabouts.get(link);
      if (place?.relation === "at") return true;
      if (!place || (place.relation === "in" && this.closed.has(place.host))) return false;
    }
    return false;
  }

  heldBy(holder: string): string[] {
    return [...this.whereabouts]
      .filter(([, { relation, host }]) => relation === "has" && host === holder)
      .map(([name]) => name);
  }

  /** The story's names for the connection's door. */
  doorsOf({ door, from, to }: Connection): string[] {
    const ends = [from?.location, to?.location];
    const stated = this.doorsBetween.flatMap(([name = "", a, b]) =>
      a !== b && ends.includes(a) && ends.includes(b) ? name : [],
    );
    return [...new Set(door ? [door, ...stated] : stated)];
  }

  isShut(connection: Connection): boolean {
    const [a, b] = [connection.from?.location, connection.to?.location];
    const names = [`${a} ${b}`, `${b} ${a}`, ...this.doorsOf(connection)];
    return names.some((name) => this.closed.has(name));
  }
}
