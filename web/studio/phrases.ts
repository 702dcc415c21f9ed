// A prompt cut into its phrases, and what each is about.

import type { Phrase } from "@proto/brief";
import type { Scene } from "@proto/scene";

/** The whole prompt, in order: its phrases, and as plain text what lies between them. */
export function piecesOf({ prompt, phrases }: Scene): { text: string; phrase?: Phrase }[] {
  // Offsets count code points.
  const letters = Array.from(prompt);
  const pieces: ReturnType<typeof piecesOf> = [];
  let at = 0;
  const add = (end: number, phrase?: Phrase): void => {
    const text = letters.slice(at, end).join("");
    if (text) pieces.push(phrase ? { text, phrase } : { text });
    at = Math.max(at, end);
  };
  // A plan's spaces have phrases too, whose offsets are in their own words.
  const own = phrases.filter(({ text, start, end }) => letters.slice(start, end).join("") === text);
  // Several rooms may share a phrase, which is kept only if all keep it.
  const rank = ({ state }: Phrase): number => Number(state === "KEPT");
  for (const phrase of own.sort((a, b) => a.start - b.start || rank(a) - rank(b))) {
    add(Math.max(phrase.start, at));
    add(Math.max(phrase.end, at), phrase);
  }
  add(letters.length);
  return pieces;
}

/** The ids of the things that it asks for, or else of those that it relates. */
export function thingsOf(
  { placements }: Scene,
  { ids, things, relations, space }: Phrase,
): string[] {
  const named = (names: string[]): string[] =>
    placements
      .filter((thing) => !space || thing.space === space)
      .filter(({ id, category, space: its }) =>
        names.some((name) => name === id || `${its}:${name}` === id || name === category),
      )
      .map(({ id }) => id);
  const ways = [
    ids,
    things.map(({ name }) => name),
    relations.flatMap(({ subject, object }) => [subject, object]),
  ];
  return ways.map(named).find((found) => found.length > 0) ?? [];
}
