// Which rule of a staging file fits what.

import type { StoryStep } from "@proto/mediator";
import type { ActionRule, ScreenRule, Staging } from "@proto/staging";
import type { StoryThing } from "@proto/world";

import { parse } from "./formula";

const plainWords = (name: string): string =>
  name
    .toLowerCase()
    .split(/[\d\s_-]+/)
    .filter(Boolean)
    .join(" ");

/** The action's own rule, with what it lacks from the first that has its name or a word of it. */
export function actionRuleFor(staging: Staging, { name }: StoryStep): ActionRule | undefined {
  const words = [name, ...name.split(/[_-]/)];
  const own = staging.actions.find((rule) => rule.name?.toLowerCase() === name);
  const general = staging.actions.find((rule) =>
    rule.words.some((word) => words.includes(word.toLowerCase())),
  );
  return own ? { ...own, animation: own.animation || (general?.animation ?? "") } : general;
}

export function screenRuleFor(staging: Staging, thing: StoryThing): ScreenRule | undefined {
  const isName = (wanted: string): boolean =>
    /\d/.test(wanted)
      ? wanted.toLowerCase() === thing.name
      : `${plainWords(thing.name)} `.includes(`${plainWords(wanted)} `);
  return staging.screens.find(
    ({ types, names }) =>
      (types.length === 0 || types.some((type) => thing.types.includes(type.toLowerCase()))) &&
      (names.length === 0 || names.some(isName)),
  );
}

/** Each formula of a staging, after its field. */
export function formulasIn(value: unknown, field = ""): [string, string][] {
  if (Array.isArray(value)) return value.flatMap((item, i) => formulasIn(item, `${field}[${i}]`));
  if (typeof value === "object" && value !== null) {
    return Object.entries(value).flatMap(([key, item]) =>
      formulasIn(item, field ? `${field}.${key}` : key),
    );
  }
  const isFormula = /\.(when|each|fact|makes_true\[\d+\])$/.test(field);
  return typeof value === "string" && isFormula ? [[field, value]] : [];
}

/** Throws for the first formula that cannot be read, naming its field. */
export function checkFormulas(staging: unknown): void {
  for (const [field, formula] of formulasIn(staging)) {
    try {
      parse(formula);
    } catch (error) {
      throw new Error(`staging: ${field} ${(error as Error).message}`);
    }
  }
}
