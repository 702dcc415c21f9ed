// The workspace's keys. dialogs/keys.ts lists them, with those of the stage.

import { VIEWS } from "./address";
import { togglePin, turn } from "./changes";
import { openKeys } from "./dialogs/keys";
import type { Commands } from "./toolbar";
import type { Workbench } from "./workbench";

const TURN_DEGREES = 15;

const isCommand = (event: KeyboardEvent): boolean =>
  // Some keyboards type brackets with AltGr, which may count as Control and Alt together.
  (event.ctrlKey && !event.altKey) || event.metaKey;

/** Whether the key belongs to a field or a dialog. `isBusy` is whether an edit is being made. */
export function isTaken(event: KeyboardEvent, isBusy: boolean): boolean {
  const { target } = event;
  if (event.defaultPrevented) return true;
  if (!(target instanceof Element)) return false;
  if (!isCommand(event) || !["y", "z"].includes(event.key.toLowerCase())) {
    return target.closest("input, select, textarea, dialog") !== null;
  }
  // A browser undoes the last typing anywhere on the page, so it may only where some is unsent.
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  const isTyping = isField && target.value !== target.defaultValue;
  if (!target.closest("dialog")) return isTyping && !(isBusy && target.closest(".panel"));
  if (!isTyping) event.preventDefault();
  return true;
}

/** What the key does, if anything. */
export function shortcut(
  event: KeyboardEvent,
  studio: Commands & Workbench,
  prompt: HTMLTextAreaElement,
): (() => void) | undefined {
  const key = event.key.toLowerCase();
  if (isCommand(event)) {
    if (key === "y" || (key === "z" && event.shiftKey)) return () => studio.redo();
    return key === "z" ? () => studio.undo() : undefined;
  }
  const view = VIEWS[Number(key) - 1];
  if (view && !event.altKey) return () => studio.setView(view);
  const anywhere = new Map<string, () => void>([
    ["[", () => studio.goToSeed((now) => now - 1)],
    ["]", () => studio.goToSeed((now) => now + 1)],
    [",", () => studio.stepLevel(-1)],
    [".", () => studio.stepLevel(1)],
    ["/", () => (prompt.focus(), prompt.select())],
    ["?", openKeys],
  ]);
  // In the panel these two scroll.
  if (event.target instanceof Element && !event.target.closest(".panel")) {
    anywhere.set("pagedown", () => studio.stepLevel(-1)).set("pageup", () => studio.stepLevel(1));
  }
  const id = studio.selected?.id;
  if (id === undefined || anywhere.has(key)) return anywhere.get(key);
  return new Map<string, () => void>([
    ["p", () => studio.edit(togglePin(id))],
    ["r", () => studio.edit(turn(id, event.shiftKey ? TURN_DEGREES : -TURN_DEGREES))],
    ["delete", () => studio.edit({ remove: id })],
    ["backspace", () => studio.edit({ remove: id })],
    ["escape", () => studio.select(undefined, "focus")],
  ]).get(key);
}
