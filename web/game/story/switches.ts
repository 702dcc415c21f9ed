import type { ScreenRule } from "@proto/staging";

import { ground } from "./formula";
import type { Phrases } from "./phrases";
import type { StoryState } from "./story_state";

/** More would not be found on one screen. */
const MOST_SWITCHES = 200;

export interface Switch {
  fact: string;
  label: string;
  isOn: boolean;
  reading: string;
}

/** One for each fact that a screen can toggle. */
export function switchesOf(
  { switches }: ScreenRule,
  state: StoryState,
  phrases: Phrases,
): Switch[] {
  const found = new Map<string, Switch>();
  for (const rule of switches) {
    for (const binding of state.matches(rule.each)) {
      if (found.size === MOST_SWITCHES) break;
      const fact = ground(rule.fact, binding);
      const isOn = state.facts.has(fact);
      const label = rule.label ? phrases.fill(rule.label, binding) : fact;
      found.set(fact, { fact, label, isOn, reading: (isOn ? rule.on : rule.off) || String(isOn) });
    }
  }
  return [...found.values()];
}
