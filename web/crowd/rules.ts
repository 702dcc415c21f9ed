import { field } from "../shell/controls";
import { type Child, h } from "../shell/dom";
import type { Desk } from "./desk";

const METHODS = [
  ["default", "Weigh each player by reliability (default)"],
  ["dawid-skene", "Plain Dawid–Skene"],
  ["majority", "Majority vote"],
  ["paper", "The paper’s rule: count agreements"],
] as const;

const NUMBERS = [
  { name: "confidence", text: "Confidence that an answer needs", ofPaper: false },
  { name: "min_players", text: "Players who must have given it", ofPaper: false },
  { name: "wrong_agreement", text: "p, the chance that two agree on a wrong label", ofPaper: true },
  { name: "threshold", text: "Accept after n agreements once pⁿ is under", ofPaper: true },
] as const;

export function rulesSection(desk: Desk): Child {
  const settings = desk.overview.settings;
  const fields = NUMBERS.map(({ name, text, ofPaper }) => {
    const input = h("input", {
      type: "number",
      step: name === "min_players" ? 1 : "any",
      required: true,
      value: settings?.[name],
    });
    return { name, ofPaper, input, label: field(text, input) };
  });
  const showItsFields = (): void => {
    for (const { ofPaper, label, input } of fields) {
      label.hidden = input.disabled = ofPaper !== (method.value === "paper");
    }
  };
  const method = h(
    "select",
    { onchange: showItsFields },
    METHODS.map(([value, text]) =>
      h("option", { value, selected: value === settings?.method }, text),
    ),
  );
  const save = (event: Event): void => {
    event.preventDefault();
    const numbers = fields
      .filter(({ input }) => !input.disabled)
      .map(({ name, input }) => [name, input.valueAsNumber] as const);
    void desk.change(
      "settings",
      { method: method.value, ...Object.fromEntries(numbers) },
      "Saved, and all votes were counted again.",
    );
  };
  showItsFields();
  return h(
    "form",
    { class: "card stack rules", onsubmit: save },
    h("h2", {}, "When a relation is accepted"),
    field("Method", method),
    fields.map(({ label }) => label),
    h("div", {}, h("button", { id: "save", class: "primary" }, "Save")),
  );
}
