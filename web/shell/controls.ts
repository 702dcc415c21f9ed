// Buttons, fields and dialogs that pages share.

import { type Attributes, type Child, h } from "./dom";
import { icon, type IconName } from "./icons";

/** A button that shows only an icon. */
export function iconButton(name: IconName, label: string, more: Attributes): HTMLButtonElement {
  const attributes = { type: "button", class: "square", "aria-label": label, title: label };
  return h("button", { ...attributes, ...more }, icon(name));
}

export function field(label: Child, control: HTMLElement): HTMLElement {
  return h("label", { class: "field" }, label, control);
}

export function check(box: HTMLInputElement, name: string, meaning?: string): HTMLElement {
  return h(
    "label",
    { class: "check" },
    box,
    h("span", {}, name, meaning && h("small", {}, meaning)),
  );
}

/** A form that calls `act` in place of leaving the page. */
export function form(attributes: Attributes, act: () => unknown, ...children: Child[]) {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    act();
  };
  return h("form", { ...attributes, onsubmit }, children);
}

/** A link that calls `act` in place of leaving the page, unless it is opened in another tab. */
export function linkTo(href: string, act: () => unknown): Attributes {
  const onclick = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    act();
  };
  return { href, onclick };
}

/** For a button that people mean to press in quick succession, such as Undo. */
export const REPEATS = { "data-repeats": true };

/** Pixels. A phone counts quick taps on neighbouring buttons as a double one too. */
const SAME_SPOT = 24;

/** From now on, a double click presses a button once, and nothing that then takes its place. */
export function ignoreDoubleClicks(): void {
  let last = { x: 0, y: 0 };
  const ignore = (event: MouseEvent): void => {
    const isAgain = event.detail > 1 && Math.hypot(event.x - last.x, event.y - last.y) < SAME_SPOT;
    last = event;
    const pressed = event.target instanceof Element && event.target.closest("button, a");
    if (!isAgain || !pressed || pressed.hasAttribute("data-repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}

/** A modal dialog, which leaves the page when it is closed. */
export function openDialog(title: string, size: "small" | "large", ...content: Child[]) {
  const dialog: HTMLDialogElement = h(
    "dialog",
    { class: size, "aria-label": title, onclose: () => dialog.remove() },
    h(
      "div",
      { class: "stack" },
      h(
        "header",
        { class: "row" },
        h("h2", { class: "grow" }, title),
        iconButton("close", "Close", { class: "square quiet", onclick: () => dialog.close() }),
      ),
      content,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Runs `redraw`, and gives the focus back to the element with the id of the one that had it. */
export function keepingFocus(redraw: () => void): void {
  const before = document.activeElement;
  redraw();
  if (before?.id && !before.isConnected) {
    document.getElementById(before.id)?.focus({ preventScroll: true });
  }
}
