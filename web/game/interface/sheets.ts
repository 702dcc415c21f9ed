// What lies over the game and takes the keys: the title, menus, a computer's screen, an ending.

import { type Child, fill, h } from "../../shell/dom";
import type { Control } from "./keys";

export interface Entry {
  label: Child;
  /** At its right. */
  note?: Child;
  /** The ground action or fact, for whoever points at it. */
  title?: string;
  run: () => unknown;
}

export interface Sheet {
  /** Its class in sheets.css. */
  style: "title" | "card" | "alarm" | "ending" | "choice" | "terminal" | "help";
  heading: string;
  above?: Child;
  body?: Child;
  entries: Entry[];
  /** The pause key does this. Without it, an entry must be picked. */
  onEscape?: () => void;
}

export class Sheets {
  readonly element = h("div", { class: "sheets" });
  current: Sheet | undefined;
  private buttons: HTMLButtonElement[] = [];

  get cursor(): number {
    return Math.max(
      this.buttons.findIndex((button) => button.classList.contains("picked")),
      0,
    );
  }

  /** In place of the one before. */
  show(sheet: Sheet, cursor = 0): void {
    const { style, heading, above, body, entries } = sheet;
    this.current = sheet;
    this.buttons = entries.map(({ label, note, title, run }, i) =>
      h(
        "button",
        {
          title,
          onclick: () => run(),
          onfocus: () => this.mark(i),
          onpointermove: () => this.pick(i),
        },
        h("span", {}, label),
        note && h("span", { class: "note" }, note),
      ),
    );
    const content = [
      above,
      h("h2", {}, heading),
      body,
      h("div", { class: "entries" }, this.buttons),
    ];
    const panel = h("section", { role: "dialog", "aria-label": heading }, content);
    fill(this.element, h("div", { class: `sheet ${style}` }, panel));
    this.pick(cursor);
  }

  readonly close = (): void => {
    this.current = undefined;
    this.buttons = [];
    fill(this.element);
  };

  press(control: Control): void {
    const count = this.buttons.length;
    if (control === "up") this.pick((this.cursor + count - 1) % count);
    else if (control === "down") this.pick((this.cursor + 1) % count);
    else if (control === "action") this.buttons[this.cursor]?.click();
    else if (control === "pause" || control === "menu") this.current?.onEscape?.();
  }

  private pick(index: number): void {
    this.mark(index);
    this.buttons[index]?.focus();
  }

  private mark(index: number): void {
    this.buttons.forEach((button, i) => button.classList.toggle("picked", i === index));
  }
}
