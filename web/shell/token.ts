// The bearer token of a server that asks for one. It is kept until the tab is closed.

import { h } from "./dom";

const KEY = "diorama.token";

let asking: Promise<boolean> | undefined;

export function savedToken(): string {
  return sessionStorage.getItem(KEY) ?? "";
}

/** Whether the user gave one. Calls that are refused at the same time share one dialog. */
export function askForToken(): Promise<boolean> {
  asking ??= new Promise((resolve) => {
    const input = h("input", {
      type: "password",
      required: true,
      pattern: "\\s*[!-~]+\\s*",
      autocomplete: "off",
    });
    const advice = savedToken()
      ? "The server refused that token. Enter another."
      : "Ask whoever runs it for one. It is kept until you close this tab.";
    const dialog: HTMLDialogElement = h(
      "dialog",
      { "aria-label": "Token" },
      h(
        "form",
        { method: "dialog", class: "stack" },
        h("h2", {}, "This server needs a token"),
        h("p", { class: "muted" }, advice),
        h("label", { class: "field" }, "Token", input),
        h(
          "div",
          { class: "row" },
          h("button", { class: "primary", value: "given" }, "Continue"),
          h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
        ),
      ),
    );
    dialog.addEventListener("close", () => {
      const given = dialog.returnValue === "given";
      if (given) sessionStorage.setItem(KEY, input.value.trim());
      dialog.remove();
      asking = undefined;
      resolve(given);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
