import assert from "node:assert/strict";
import type { Session } from "@proto/mediator";
import type { World } from "@proto/world";

import type { Inspection } from "../../../web/game/inspection";

/** Holds the scene graph to the mediator's own state and observation, with none of the game's code. */
export function assertScreenMatches(
  view: Omit<Inspection, "world">,
  session: Session,
  world: World,
): void {
  const holds = (...words: (string | undefined)[]): boolean =>
    session.state.includes(`(${words.join(" ")})`);
  const { things = [], inventory = [], location } = session.observation ?? {};
  const at = world.staging?.predicates?.at ?? [];
  const isCharacter = (name: string): boolean =>
    world.characters.some((each) => each.name === name);
  const all = [...world.props, ...world.characters].map(({ name }) => name);
  const observed = all.filter((name) => [session.player, ...things, ...inventory].includes(name));
  const drawn = view.things
    .map(({ name }) => name)
    .filter((name) => !view.isRevealed || observed.includes(name));
  assert.deepEqual(drawn.sort(), observed.sort(), `what is drawn in ${location}`);

  for (const { name, area, holder, looks } of view.things) {
    const stands = world.areas.find((each) =>
      at.some((word) => holds(word, name, each.name)),
    )?.name;
    const isHeld =
      holds("has", holder, name) || ["on", "in", "at"].some((word) => holds(word, name, holder));
    if (holder) assert(isHeld, `${name} is drawn with ${holder}`);
    else if (stands) assert(area === stands || area.includes(":"), `${name} is drawn in ${area}`);
    else assert(isCharacter(name), `${name} is drawn by itself`);
    if (holds("tied", name)) assert(looks.includes("tied"), `${name} looks tied`);
    else if (!holds("captured", name) && !holds("apprehended", name))
      assert(!looks.includes("tied"), `${name} looks free`);
  }

  const above = world.areas.filter(({ storey }) => storey > (view.player.storey ?? 0));
  assert.deepEqual(
    above.filter(({ name }) => view.areas.includes(name)),
    [],
    "drawn overhead",
  );

  world.connections.forEach(({ door, has_door, from, to }, i) => {
    const [a, b] = [from?.location, to?.location];
    const isShut = ["closed", "locked"].some(
      (word) => holds(word, door) || holds(word, a, b) || holds(word, b, a),
    );
    const { blocks, openness = NaN } = view.doors[i] ?? {};
    assert.equal(blocks, isShut, `the way between ${a} and ${b}`);
    if (has_door)
      assert(
        isShut ? Math.abs(openness) <= 0.15 : openness >= 0.85,
        `the leaves between ${a} and ${b}`,
      );
  });
}
