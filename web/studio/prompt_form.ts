import { form } from "../shell/controls";
import { h } from "../shell/dom";
import { withSuggestions } from "../shell/suggestions";
import { suggestPrompts } from "./vocabulary";

/** The box that a place is typed in. */
export function promptForm(id: string, furnish: (prompt: string) => void) {
  const input = h("input", {
    id,
    "aria-label": "A place",
    placeholder: "kitchen, tavern, small office with two desks…",
    required: true,
    pattern: ".*\\S.*",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const element = form(
    { class: "prompt" },
    () => furnish(input.value.trim()),
    withSuggestions(input, suggestPrompts),
    h("button", { class: "primary" }, "Furnish"),
  );
  return { element, input };
}
