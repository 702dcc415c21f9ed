// What the overview and the inspector are both made of.

import type { Credit } from "@proto/model";

import { field, form } from "../../shell/controls";
import { type Attributes, type Child, h } from "../../shell/dom";

export function section(title: string, ...content: Child[]): HTMLElement {
  return h("section", { "aria-label": title }, h("h3", {}, title), content);
}

export function heading(title: string): HTMLElement {
  return h("h2", { id: "panel-title", class: "grow", tabindex: -1 }, title);
}

export function folded(id: string, summary: string, ...content: Child[]): HTMLElement {
  return h("details", { id }, h("summary", { id: `${id}-summary` }, summary), content);
}

export function creditLine({ title, author, licence, library }: Credit): string {
  return `“${title}”${author && ` by ${author}`} (${[library, licence].filter(Boolean).join(", ")})`;
}

/** A row of numbers by their labels. `submit` gets them in that order. */
export function numbersForm(
  action: string,
  numbers: Record<string, Attributes>,
  submit: (values: number[]) => void,
): HTMLElement {
  const inputs = Object.entries(numbers).map(([label, attributes], i) => {
    const id = `${action}-${i}`;
    const input = h("input", { id, type: "number", step: "any", required: true, ...attributes });
    return { label, input };
  });
  return form(
    { class: "numbers" },
    () => submit(inputs.map(({ input }) => input.valueAsNumber)),
    inputs.map(({ label, input }) => field(label, input)),
    h("button", { id: action }, action),
  );
}
