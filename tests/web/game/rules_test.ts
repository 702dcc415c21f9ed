// The parts of the game that need no browser: formulas, states, controls and phrases.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { StoryStep } from "@proto/mediator";
import type { ScreenRule, Staging } from "@proto/staging";
import type { World } from "@proto/world";

import { generateInterface } from "../../../web/game/interface_generator";
import { offerOf } from "../../../web/game/player/offers";
import { wordsOf } from "../../../web/game/story/facts";
import { parse } from "../../../web/game/story/formula";
import { Phrases } from "../../../web/game/story/phrases";
import { checkFormulas } from "../../../web/game/story/rules";
import { StoryState } from "../../../web/game/story/story_state";
import { switchesOf } from "../../../web/game/story/switches";
import { unknownNames } from "../../../web/game/unknown_names";
import { ROOT } from "../server";

const STORIES = join(ROOT, "data/stories");
const LISTS = Object.fromEntries(
  ["props", "characters", "looks", "actions", "interface", "keys", "nouns"].map((list) => [
    list,
    [],
  ]),
);

const read = (path: string): Staging =>
  ({
    ...LISTS,
    ...(JSON.parse(readFileSync(join(STORIES, path), "utf8")) as object),
  }) as unknown as Staging;
const named = (...names: string[]): { name: string }[] => names.map((name) => ({ name }));

const staging = read("staging.json");
for (const rule of staging.interface) rule.when ??= "";
const world = {
  player: "ann",
  staging,
  areas: named("hall", "yard", "attic"),
  characters: named("ann", "bob"),
  props: named("box", "coin", "key"),
  connections: [{ from: { location: "hall" }, to: { location: "yard" }, door: "gate" }],
} as World;
const phrases = new Phrases(world, staging);

const stateOf = (facts: string): StoryState => new StoryState(facts.match(/\(.*?\)/g) ?? [], world);
function stepOf(text: string, destination = ""): StoryStep {
  const [name = "", ...rest] = wordsOf(text);
  return {
    text,
    name,
    arguments: rest,
    actor: rest[0] ?? "",
    destination,
    action_class: "CONSISTENT",
    reason: undefined,
  };
}

test("a formula binds its variables, and tests after it has bound them", () => {
  const state = stateOf("(at ann hall) (at bob hall) (at box yard) (tied bob)");
  const who = (formula: string): unknown[] => [...state.matches(formula)].map((way) => way["?who"]);
  assert.deepEqual(who("(and (not (tied ?who)) (at ?who hall))"), ["ann"]);
  assert.deepEqual(who("(AND (not (= ?who ?player)) (at ?player ?x) (At ?who ?x))"), ["bob"]);
  assert.deepEqual(who("(or (tied ?who) (at ?who yard))"), ["bob", "box"]);
  assert(state.match(""));
  assert.equal(state.match("(tied ?self)", "ann"), undefined);
});

test("a formula that cannot be read, or would never end, says so", () => {
  assert.throws(() => parse("tied ?self"), /must be written like/);
  assert.throws(() => parse("(a) (b)"), /join them with and/);
  assert.throws(() => parse("(forall (?x) (a ?x))"), /use only and, or, not and =/);
  assert.throws(() => parse("(not ".repeat(99)), /nested/);
  assert.throws(
    () => checkFormulas({ looks: [{ when: "(a)" }, { when: "(a" }] }),
    /looks\[1\].when/,
  );
  const many = stateOf(Array.from({ length: 99 }, (_, i) => `(p o${i})`).join(""));
  assert.throws(() => many.match("(and (p ?a) (p ?b) (p ?c) (p ?d) (q))"), /too many variables/);
});

test("a thing is in the world with its holder, unless it is shut in or they hold each other", () => {
  const facts = "(at bob hall) (has bob box) (in coin box)";
  assert.deepEqual(stateOf(facts).chainOf("coin"), ["coin", "box", "bob", "hall"]);
  assert(stateOf(facts).isInWorld("coin"));
  assert(!stateOf(`${facts} (closed box)`).isInWorld("coin"));
  assert(!stateOf("(in coin box) (in box coin)").isInWorld("coin"));
});

test("a door is shut by its name or by its two ends", () => {
  const isShut = (facts: string): boolean =>
    world.connections.every((way) => stateOf(facts).isShut(way));
  assert(
    ["(locked gate)", "(closed yard hall)", "(between bars yard hall) (closed bars)"].every(isShut),
  );
  assert(!["", "(locked box)", "(closed hall attic)"].some(isShut));
});

test("an action is done by walking, by a thing or door, or else from the menu", () => {
  const state = stateOf("(at ann hall) (has ann key) (at box hall) (on coin box) (at bob attic)");
  const offer = (text: string, to = "", within = world): string => {
    const { control, things, ways } = offerOf(stepOf(text, to), state, within, "hall");
    return [control, ...things, ...ways.map(({ door }) => door)].join(" ");
  };
  assert.equal(offer("(go ann hall yard)", "yard"), "walk gate");
  assert.equal(offer("(take ann coin hall)"), "action box");
  assert.equal(offer("(unlock ann gate key)"), "action gate");
  assert.equal(offer("(knock ann hall yard)"), "action gate");
  assert.equal(offer("(drop ann key hall)"), "menu");
  assert.equal(offer("(phone ann bob)"), "menu");
  assert.equal(offer("(fly ann hall attic)", "attic"), "menu");
  const ruled = {
    ...world,
    staging: {
      ...staging,
      actions: [{ words: ["go"], control: "action", animation: "", label: "", prose: undefined }],
    },
  };
  assert.equal(offer("(go ann hall yard)", "yard", ruled), "action gate");
});

test("formulas pick the panels and the camera", () => {
  const layout = (facts: string): object => generateInterface(staging.interface, stateOf(facts));
  assert.deepEqual(layout(""), { panels: ["map"], camera: "rooms" });
  assert.deepEqual(layout("(inventory) (camera follow)"), {
    panels: ["inventory", "map"],
    camera: "follow",
  });
  assert.deepEqual(layout("(camera follow) (camera 3d)"), { panels: ["map"], camera: "3d" });
});

test("a screen has one switch for each fact", () => {
  const rule = {
    switches: [
      {
        each: "(between ?door ?a ?b)",
        fact: "(locked ?door)",
        label: "the ?door",
        on: "shut",
        off: "",
      },
    ],
  } as ScreenRule;
  const state = stateOf(
    "(between iron-gate hall yard) (between iron-gate yard hall) (locked iron-gate)",
  );
  assert.deepEqual(switchesOf(rule, state, phrases), [
    { fact: "(locked iron-gate)", label: "the iron gate", isOn: true, reading: "shut" },
  ]);
});

test("the stagings of the shelf ask only for what the libraries have", () => {
  const paths = readdirSync(STORIES, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".json"),
  );
  assert(paths.length > 1);
  for (const path of paths) {
    checkFormulas(read(path));
    assert.deepEqual(unknownNames(read(path)), [], path);
  }
});
