// A plain text area over a copy of its text, which carries the line numbers and the faults' marks.

import type { StoryFault } from "@proto/writing";

import { type Child, fill, h } from "../shell/dom";

/** Quotations and comments, which may run over several lines. */
const ASIDES = /["“][^"”]*["”]?|\[[^\]]*\]?/g;

/** The class of each UTF-16 unit of `text`. */
function classesOf(text: string, faults: StoryFault[]): string[] {
  const classes = Array<string>(text.length).fill("");
  for (const { 0: aside, index } of text.matchAll(ASIDES))
    classes.fill(aside.startsWith("[") ? "comment" : "quotation", index, index + aside.length);
  for (const fault of faults.filter(({ line }) => line > 0)) {
    const [start, end] = rangeOf(text, fault);
    classes.fill(fault.warning ? "warning" : "error", start, end);
  }
  return classes;
}

/** A fault's columns count code points, from 1. */
function offsetOf(text: string, line: number, column: number): number {
  const lines = text.split("\n");
  const before = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  return before + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
}

const rangeOf = (text: string, fault: StoryFault): [number, number] => [
  offsetOf(text, fault.line, fault.column),
  offsetOf(text, fault.end_line, fault.end_column),
];

export class Editor {
  readonly element: HTMLElement;
  onInput: () => void = () => undefined;
  private readonly area = h("textarea", {
    "aria-label": "Story",
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => {
      this.mark([]);
      this.onInput();
    },
  });
  private readonly copy = h("div", { class: "copy", "aria-hidden": true });
  private faults: StoryFault[] = [];

  constructor() {
    this.element = h(
      "div",
      { class: "editor" },
      h("div", { class: "sheet" }, this.copy, this.area),
    );
    this.area.addEventListener("selectionchange", () => this.showCure());
    for (const event of ["click", "keyup"])
      this.area.addEventListener(event, () => this.showCure());
  }

  get text(): string {
    return this.area.value;
  }

  set text(text: string) {
    this.area.value = text;
    this.mark([]);
  }

  /** `faults` are of the text as it is. */
  mark(faults: StoryFault[]): void {
    const { text } = this;
    const classes = classesOf(text, (this.faults = faults));
    let at = 0;
    const lines = text.split("\n").map((line) => {
      const runs: Child[] = [];
      for (let start = 0, end = 1; start < line.length; end++) {
        if (end < line.length && classes[at + end] === classes[at + start]) continue;
        runs.push(h("span", { class: classes[at + start] }, line.slice(start, end)));
        start = end;
      }
      at += line.length + 1;
      return h("div", {}, runs);
    });
    for (const { line, warning } of faults)
      lines[line - 1]?.classList.add(warning ? "warned" : "faulty");
    fill(this.copy, lines);
    this.showCure();
  }

  select(fault: StoryFault): void {
    this.goTo(fault.line, rangeOf(this.text, fault));
  }

  goTo(line: number, range?: [number, number]): void {
    const start = offsetOf(this.text, line, 1);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(...(range ?? [start, start]));
    this.copy.children[line - 1]?.scrollIntoView({ block: "center" });
    this.showCure();
  }

  /** Under the line that the caret is in. */
  private showCure(): void {
    const line = this.text.slice(0, this.area.selectionStart).split("\n").length;
    const fault = this.faults.find((each) => each.line <= line && line <= each.end_line);
    this.copy.querySelector(".cure")?.remove();
    if (fault)
      this.copy.children[fault.end_line - 1]?.append(h("p", { class: "cure" }, fault.message));
  }
}
