/** "(at jane hub)" as ["at", "jane", "hub"]. */
export const wordsOf = (fact: string): string[] => fact.slice(1, -1).split(" ");

/** The true facts of one state, as the mediator writes them. */
export class Facts {
  private readonly texts: ReadonlySet<string>;
  private readonly byPredicate = new Map<string, string[][]>();

  constructor(texts: Iterable<string>) {
    this.texts = new Set(texts);
    for (const text of this.texts) {
      const [predicate = "", ...objects] = wordsOf(text);
      const known = this.byPredicate.get(predicate);
      if (known) known.push(objects);
      else this.byPredicate.set(predicate, [objects]);
    }
  }

  has(fact: string): boolean {
    return this.texts.has(fact);
  }

  /** The arguments of each fact of one of these predicates that has so many. */
  of(predicates: readonly string[], arity: number): string[][] {
    return predicates
      .flatMap((predicate) => this.byPredicate.get(predicate.toLowerCase()) ?? [])
      .filter((objects) => objects.length === arity);
  }
}
