// A text box with a list of suggestions: the combobox of the ARIA Authoring Practices.

import { fill, h } from "./dom";

/**
 * Wraps `input`, which needs an id. Picking a suggestion submits the input's form, unless it ends in
 * a space, which asks for more words.
 */
export function withSuggestions(
  input: HTMLInputElement | HTMLTextAreaElement,
  suggest: (typed: string) => Promise<string[]>,
): HTMLElement {
  const list = h("ul", { id: `${input.id}-list`, role: "listbox", "aria-label": "Suggestions" });
  let shown: string[] = [];
  let active = -1;
  let askings = 0;

  const mark = (index: number): void => {
    active = index;
    [...list.children].forEach((item, i) => item.setAttribute("aria-selected", `${i === index}`));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  };
  const show = (texts: string[]): void => {
    shown = texts;
    const options = texts.map((text, i) =>
      h(
        "li",
        { id: `${list.id}-${i}`, role: "option", onclick: () => pick(text) },
        text.endsWith(" ") ? `${text}…` : text,
      ),
    );
    fill(list, options);
    list.hidden = texts.length === 0;
    input.setAttribute("aria-expanded", `${!list.hidden}`);
    mark(-1);
  };
  const close = (): void => {
    askings++;
    show([]);
  };
  const ask = async (): Promise<void> => {
    const asking = ++askings;
    // The box works without them.
    const texts = input.value.trim() ? await suggest(input.value).catch(() => []) : [];
    if (asking === askings) show(texts);
  };
  const pick = (text: string): void => {
    input.value = text;
    close();
    if (text.endsWith(" ")) void ask();
    else input.form?.requestSubmit();
  };

  (input as HTMLElement).addEventListener("keydown", (event) => {
    const chosen = shown[active];
    if (event.isComposing) return;
    // The key may also be meant for the next line of a paragraph.
    if (event.key === "ArrowDown" && list.hidden) return void ask();
    if (event.key === "ArrowDown") mark((active + 1) % shown.length);
    else if (event.key === "ArrowUp" && !list.hidden)
      mark((active < 1 ? shown.length : active) - 1);
    else if (event.key === "Enter" && chosen !== undefined) pick(chosen);
    else if (event.key === "Escape" && !list.hidden) close();
    else return event.key === "Enter" ? close() : undefined;
    event.preventDefault();
  });
  input.addEventListener("input", () => void ask());
  input.addEventListener("blur", close);
  // A press on the list must not take the focus, which would close it before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.autocomplete = "off";
  input.role = "combobox";
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  close();
  return h("div", { class: "suggesting grow" }, input, list);
}
