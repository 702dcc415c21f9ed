// What a half-typed prompt or thing may become.

import type { KnownName, ListPlacesReply } from "@proto/expander";

type Names = Pick<KnownName, "name" | "synonyms">[];
export type Vocabulary = Record<keyof ListPlacesReply, Names>;

const MOST_SUGGESTIONS = 8;
/** Characters. Past this, or a first sentence, it is a description, and is left alone. */
const LONGEST_COMPLETED = 80;
/** All that comes before a thing that is being typed: "cafe with two ". */
const BEFORE_A_THING = /^.*\b(?:with|without|and|no)\s+(?:(?:an?|only|no|two|three|four|\d+)\s+)*/;

/** Names that start with `typed`, then those with such a word, and then such synonyms. */
function matches(names: Names, typed: string): string[] {
  const own = names.map(({ name }) => name).sort((a, b) => a.length - b.length);
  const found = [
    ...own.filter((name) => name.startsWith(typed)),
    ...own.filter((name) => name.includes(` ${typed}`)),
    ...names.flatMap(({ synonyms }) => synonyms).filter((name) => name.startsWith(typed)),
  ];
  return [...new Set(found)].slice(0, MOST_SUGGESTIONS);
}

export function completeThing({ things }: Vocabulary, typed: string): string[] {
  return matches(things, typed.trim().toLowerCase());
}

export function completePrompt({ places, things }: Vocabulary, typed: string): string[] {
  const text = typed.trimStart().toLowerCase();
  if (text.length > LONGEST_COMPLETED || /[.!?]\s|\n/.test(text)) return [];
  const head = BEFORE_A_THING.exec(text)?.[0];
  if (head !== undefined) {
    const tail = text.slice(head.length);
    return tail ? matches(things, tail).map((thing) => head + thing) : [];
  }
  const words = text.trim().split(/\s+/);
  for (let first = 0; first < words.length; first++) {
    const tail = words.slice(first).join(" ");
    const found = matches(places, tail);
    if (found.length === 0) continue;
    const prompts = found.map((place) => [...words.slice(0, first), place].join(" "));
    // A place that is typed in full shows what else a prompt can say.
    const whole = words.join(" ");
    const wishes = [`${whole} with a `, `${whole} without `, `${whole}, 8 by 6 m`];
    if (first === 0) wishes.push(`small ${whole}`, `messy ${whole}`);
    const all = found[0] === tail ? [...prompts.slice(0, 3), ...wishes] : prompts;
    return all.slice(0, MOST_SUGGESTIONS);
  }
  return [];
}
