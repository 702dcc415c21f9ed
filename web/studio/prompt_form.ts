import { form } from "../shell/controls";
import { h } from "../shell/dom";
import { withSuggestions } from "../shell/suggestions";
import { suggestPrompts } from "./vocabulary";

/** The server's limit. */
const MOST_BYTES = 16_384;

/** The box that a place or a description is typed in. It grows with its text. */
export function promptForm(id: string, furnish: (prompt: string) => void) {
  const input = h("textarea", {
    id,
    rows: 1,
    "aria-label": "A place",
    placeholder: "kitchen, hotel, or a whole description…",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const submit = (): void => {
    const text = input.value.trim();
    const bytes = new Blob([text]).size;
    const tooLong = `That is ${bytes.toLocaleString("en")} bytes; shorten it to ${MOST_BYTES.toLocaleString("en")}.`;
    input.setCustomValidity(
      !text ? "Name or describe a place." : bytes > MOST_BYTES ? tooLong : "",
    );
    if (input.reportValidity()) furnish(text);
  };
  const element = form(
    { class: "prompt" },
    submit,
    withSuggestions(input, suggestPrompts),
    h("button", { class: "primary" }, "Furnish"),
  );
  input.addEventListener("input", () => input.setCustomValidity(""));
  // After the suggestions have had the key. With Shift it starts a line.
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.defaultPrevented)
      return;
    event.preventDefault();
    submit();
  });
  return { element, input };
}
