// The keyboard, as the staging's `keys` map it.

import type { KeyRule } from "@proto/staging";

export const CONTROLS = {
  up: "Up",
  down: "Down",
  left: "Left",
  right: "Right",
  action: "Act on what is near",
  menu: "Other actions",
  wait: "Wait a turn",
  type: "Type a command",
  camera: "Camera",
  overlay: "Author's overlay",
  help: "Help",
  pause: "Pause",
};
export type Control = keyof typeof CONTROLS;

const LEGENDS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  Backquote: "`",
  Slash: "/",
};

export class Keys {
  /** Called before a key takes effect. */
  beforeChange: () => void = () => undefined;
  onPress: (control: Control) => void = () => undefined;
  private rules: KeyRule[] = [];
  private readonly held = new Set<string>();

  constructor() {
    window.addEventListener("keydown", (event) => this.press(event));
    window.addEventListener("keyup", (event) => {
      this.beforeChange();
      this.held.delete(event.code);
      // Space would also click the button that has the focus.
      if (this.controlOf(event)) event.preventDefault();
    });
    window.addEventListener("blur", () => this.release());
  }

  /** The first rule for a control is its only one. */
  bind(rules: KeyRule[]): void {
    this.rules = rules.filter(
      (rule) => rules.find(({ control }) => control === rule.control) === rule,
    );
  }

  /** As if every key had been let go. */
  release(): void {
    this.held.clear();
  }

  isHeld(control: Control): boolean {
    return [...this.held].some((code) => this.ruleOf(code)?.control === control);
  }

  /** What is printed on the control's keys. */
  legends(control: Control): string[] {
    const rule = this.rules.find((each) => each.control === control);
    const codes = rule?.keys.filter((code) => this.ruleOf(code) === rule) ?? [];
    return codes.map((code) => LEGENDS[code] ?? code.replace(/^(Key|Digit)/, ""));
  }

  private ruleOf(code: string): KeyRule | undefined {
    return this.rules.find(({ keys }) => keys.includes(code));
  }

  /** None for the browser's shortcuts, and for keys meant for a link, a field or a dialog of the page. */
  private controlOf({
    code,
    ctrlKey,
    metaKey,
    altKey,
    target,
  }: KeyboardEvent): Control | undefined {
    const isTaken =
      target instanceof Element &&
      target.closest(code === "Enter" ? "a, dialog, input" : "dialog, input");
    const control = this.ruleOf(code)?.control ?? "";
    return ctrlKey || metaKey || altKey || isTaken || !Object.hasOwn(CONTROLS, control)
      ? undefined
      : (control as Control);
  }

  private press(event: KeyboardEvent): void {
    const control = this.controlOf(event);
    if (!control) return;
    event.preventDefault();
    this.beforeChange();
    // A key that was down before a menu opened does not run through it.
    if (event.repeat) return;
    this.held.add(event.code);
    this.onPress(control);
  }
}
