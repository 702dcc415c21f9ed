// The formulas of a staging file: see staging.proto.

import type { Facts } from "./facts";

/** Variables, with their "?", and the objects that they stand for. */
export type Binding = Readonly<Record<string, string>>;

type Formula =
  | { kind: "and" | "or" | "not"; parts: Formula[] }
  | { kind: "fact"; predicate: string; terms: string[] };

const DEEPEST = 32;
/** Facts tried for one answer. Past it, the page would stand still. */
const MOST_WORK = 1_000_000;

const parsed = new Map<string, Formula>();
let work = 0;

/** It can be decided only once its variables are bound. */
const isTest = (part: Formula): boolean =>
  part.kind === "not" || (part.kind === "fact" && part.predicate === "=");

function read(tokens: string[], depth: number): Formula {
  if (depth > DEEPEST) throw new Error(`is nested more than ${DEEPEST} deep`);
  const [bracket, head = ")"] = [tokens.pop(), tokens.pop()];
  if (bracket !== "(" || /[()]/.test(head)) throw new Error("must be written like (tied ?self)");
  if (["forall", "exists", "imply", "when"].includes(head)) {
    throw new Error(`has "${head}"; use only and, or, not and =`);
  }
  const parts: Formula[] = [];
  const terms: string[] = [];
  const joins = head === "and" || head === "or" || head === "not";
  while (tokens.at(-1) !== ")") {
    if (tokens.length === 0) throw new Error('needs another ")"');
    if (joins) parts.push(read(tokens, depth + 1));
    else terms.push(tokens.pop() ?? "");
  }
  tokens.pop();
  if (terms.includes("(")) throw new Error(`has a list inside the fact "${head}"`);
  if (!joins) return { kind: "fact", predicate: head, terms };
  if (head === "not" && parts.length !== 1) throw new Error('needs one condition after "not"');
  return { kind: head, parts: parts.sort((a, b) => Number(isTest(a)) - Number(isTest(b))) };
}

/** It throws the rest of a sentence about the formula. */
export function parse(text: string): Formula {
  const known = parsed.get(text);
  if (known) return known;
  const tokens = (text.toLowerCase().match(/[()]|[^\s()]+/g) ?? ["(", "and", ")"]).reverse();
  const formula = read(tokens, 0);
  if (tokens.length > 0) throw new Error("has more than one condition; join them with and");
  parsed.set(text, formula);
  return formula;
}

const valueOf = (term: string, binding: Binding): string | undefined =>
  term.startsWith("?") ? binding[term] : term;

function unify(terms: string[], objects: string[], binding: Binding): Binding | undefined {
  if (++work > MOST_WORK) throw new Error("a formula of the staging has too many variables");
  let grown = binding;
  for (const [i, term] of terms.entries()) {
    const value = valueOf(term, grown);
    if (value === undefined) grown = { ...grown, [term]: objects[i] ?? "" };
    else if (value !== objects[i]) return undefined;
  }
  return grown;
}

function* all([first, ...rest]: Formula[], facts: Facts, binding: Binding): Generator<Binding> {
  if (!first) yield binding;
  else for (const grown of ways(first, facts, binding)) yield* all(rest, facts, grown);
}

function* ways(formula: Formula, facts: Facts, binding: Binding): Generator<Binding> {
  if (formula.kind === "fact") {
    const { predicate, terms } = formula;
    const values = terms.map((term) => valueOf(term, binding));
    if (predicate === "=") {
      if (values[0] !== undefined && values[0] === values[1]) yield binding;
    } else if (!values.includes(undefined)) {
      if (facts.has(`(${[predicate, ...values].join(" ")})`)) yield binding;
    } else {
      for (const objects of facts.of([predicate], terms.length)) {
        const grown = unify(terms, objects, binding);
        if (grown) yield grown;
      }
    }
  } else if (formula.kind === "or") {
    for (const part of formula.parts) yield* ways(part, facts, binding);
  } else if (formula.kind === "and") {
    yield* all(formula.parts, facts, binding);
  } else if (all(formula.parts, facts, binding).next().done) {
    yield binding;
  }
}

/** Each way in which the formula holds. */
export function solve(text: string, facts: Facts, binding: Binding): Generator<Binding> {
  work = 0;
  return ways(parse(text), facts, binding);
}

/** `text` with each bound variable replaced by its object, as `show` writes it. */
export function fillIn(text: string, binding: Binding, show = (name: string) => name): string {
  return text.replace(/\?[\p{L}\d_-]+/gu, (variable) => {
    const object = binding[variable.toLowerCase()];
    return object === undefined ? variable : show(object);
  });
}

/** A fact with variables, as the mediator writes it once they are filled in. */
export function ground(fact: string, binding: Binding): string {
  return `(${(fillIn(fact, binding).match(/[^\s()]+/g) ?? []).join(" ").toLowerCase()})`;
}
