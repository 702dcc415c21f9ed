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

/** The first rule that has the action's name or a word of it. */
export function actionRuleFor(staging: Staging, { name }: StoryStep): ActionRule | undefined {
  const words = [name, ...name.split(/[_-]/)];
  return staging.actions.find((rule) => rule.words.some((w) => words.includes(w.toLowerCase())));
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

/** Throws for the first formula that cannot be read, naming its field. */
export function checkFormulas(value: unknown, field = ""): void {
  if (Array.isArray(value)) {
    value.forEach((item, i) => checkFormulas(item, `${field}[${i}]`));
  } else if (typeof value === "object" && value !== null) {
    for (const [key, item] of Object.entries(value)) {
      checkFormulas(item, field ? `${field}.${key}` : key);
    }
  } else if (typeof value === "string" && /\.(when|each|fact|makes_true\[\d+\])$/.test(field)) {
    try {
      parse(value);
    } catch (error) {
      throw new Error(`staging: ${field} ${(error as Error).message}`);
    }
  }
}
