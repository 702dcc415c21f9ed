// The other stories of the shelf, and a user's own.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";

import { launchChromium, visit } from "../browser";
import { Server } from "../server";
import { Pad, SCREEN } from "./pad";

const DOMAIN = `(define (domain heist)
  (:predicates (player ?a) (character ?a) (inside ?a ?b) (connected ?a ?b) (has ?a ?b) (loot ?a)
               (polished ?a) (alarm) (location ?a))
  (:action go :parameters (?who ?from ?to)
    :precondition (and (player ?who) (inside ?who ?from) (connected ?from ?to))
    :effect (and (not (inside ?who ?from)) (inside ?who ?to)))
  (:action pocket :parameters (?who ?what ?where)
    :precondition (and (player ?who) (loot ?what) (inside ?who ?where) (inside ?what ?where))
    :effect (and (not (inside ?what ?where)) (has ?who ?what)))
  (:action polish :parameters (?who ?what ?where)
    :precondition (and (player ?who) (loot ?what) (inside ?who ?where) (inside ?what ?where))
    :effect (polished ?what)))`;
const ROOMS = [..."abcde"];
/** Five rooms that all touch fit no plane, so there is a passage among the ways. */
const PROBLEM = `(define (problem night) (:domain heist) (:objects ann bob gem ${ROOMS.join(" ")})
  (:init (player ann) (character ann) (inside ann a) (loot gem) (inside gem a)
         (character bob) (inside bob a)
         ${ROOMS.flatMap((x) => ROOMS.map((y) => (x === y ? "" : `(connected ${x} ${y})`))).join(" ")})
  (:goal (and (has ann gem) (polished gem))))`;
const MARKUP = "<img src=x onerror=f()>";
const STAGING = {
  predicates: { at: ["inside"] },
  campaign: { title: MARKUP, endings: [{ title: "Rich", text: "At last." }] },
  characters: [
    { names: ["bob"], prefab: "dragon", sight: { range: 20, angle: 360, makes_true: ["(alarm)"] } },
  ],
  looks: [{ when: "(polished ?self)", look: "glowing" }],
  interface: [{ when: "(alarm)", camera: "follow" }],
  keys: [{ control: "overlay", keys: ["KeyX"] }],
};

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium(), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

async function load(page: Page, files: Record<string, [string, string | Buffer]>): Promise<void> {
  for (const [label, [name, content]] of Object.entries(files)) {
    await page
      .getByLabel(label)
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }
  await page.getByRole("button", { name: "Build and play" }).click();
}

function playShelved(name: string, play: (pad: Pad) => Promise<void>): Promise<void> {
  const begin = async (page: Page): Promise<void> => {
    const pad = new Pad(page);
    await pad.open(`${server.url}/stories/?story=${name}`);
    await play(pad);
  };
  return visit(browser, `${server.url}/healthz`, begin, { ...SCREEN, expectedErrors: /favicon/ });
}

test("a user's files are refused with the reason, and once mended are played by their staging", () =>
  visit(
    browser,
    `${server.url}/stories/`,
    async (page) => {
      const pad = new Pad(page);
      await pad.holdTime();
      const staging = (more: object): [string, string] => [
        "rules.json",
        JSON.stringify({ ...STAGING, ...more }),
      ];
      const mistakes: [Parameters<typeof load>[1], RegExp][] = [
        [
          { Domain: ["heist.pddl", DOMAIN], Problem: ["night.pddl", "(define\n(problem"] },
          /^night.pddl:2/,
        ],
        [{ Problem: ["big.pddl", Buffer.alloc(2 ** 20 + 1)] }, /big.pddl is over the limit/],
        [{ Problem: ["night.pddl", PROBLEM.replace("(player ann)", "")] }, /names no player/],
        [{ Problem: ["night.pddl", PROBLEM] }, /ann.* is nowhere/],
        [{ Staging: staging({ lokos: [] }) }, /rules.json.*lokos/],
        [{ Staging: staging({ looks: [{ when: "(not (a)" }] }) }, /looks\[0\].when needs another/],
      ];
      for (const [files, reason] of mistakes) {
        await load(page, files);
        await page.getByRole("alert").filter({ hasText: reason }).waitFor();
      }
      await pad.shoot("own-refused");

      const utf16 = Buffer.from(
        `\ufeff${PROBLEM.toUpperCase().replaceAll("\n", "\r\n")}`,
        "utf16le",
      );
      await page.getByLabel("Player").fill("Ann");
      await load(page, { Problem: ["night.pddl", utf16], Staging: staging({}) });
      await page.getByRole("heading", { name: MARKUP }).waitFor();
      await pad.pick("New game");
      await pad.begin();
      await pad.passUntil("Bob raises the alarm", ({ camera }) => camera === "follow");
      await page.keyboard.press("KeyX");
      await page.getByText('characters[0].prefab "dragon" is unknown').waitFor();
      await page.keyboard.press("KeyX");

      await pad.act("(polish ann gem a)");
      assert.deepEqual(pad.view.things.find(({ name }) => name === "gem")?.looks, ["glowing"]);
      for (const kind of ["PASSAGE", "CORRIDOR"]) {
        const way = pad.world.connections.find((each) => each.kind === kind);
        const ends = [way?.from?.location ?? kind, way?.to?.location ?? kind];
        await pad.goTo(...[...ends, "a"].filter((to, i, all) => to !== (all[i - 1] ?? "a")));
      }
      assert.equal((await pad.followPlan()).status, "GOAL_REACHED");
      await pad.passUntil("the ending", ({ sheet }) => sheet === "Rich");
    },
    { ...SCREEN, expectedErrors: /status of 400/ },
  ));

test("two files alone are a game, which runs on the browser's own clock", () =>
  visit(
    browser,
    `${server.url}/stories/`,
    async (page) => {
      const problem = `(define (problem day) (:domain heist) (:objects ann gem shed)
        (:init (player ann) (at ann shed) (loot gem) (at gem shed)) (:goal (has ann gem)))`;
      await load(page, {
        Domain: ["d.pddl", DOMAIN.replaceAll("inside", "at")],
        Problem: ["p.pddl", problem],
      });
      await page.getByRole("dialog", { name: "Heist" }).waitFor();
      await page.keyboard.press("Enter");
      await page.getByRole("status").getByText("Pocket gem").waitFor();
      await page.locator(".labels").getByText("gem").waitFor();
      await page.keyboard.down("KeyA");
      await page.waitForFunction(
        () => Math.sin(window.inspectGame?.()?.player.heading ?? 0) < -0.99,
      );
    },
    { viewport: { width: 480, height: 360 } },
  ));

test("an action that intervention fails is said to, and the story goes on", () =>
  playShelved("last-bridge", async (pad) => {
    await pad.act("(throw-away tam tonic)");
    await pad.page.getByText("does not work").waitFor();
    assert.equal(pad.view.things.find(({ name }) => name === "tonic")?.holder, "tam");
    await pad.shoot("last-bridge");
    assert.equal((await pad.followPlan()).status, "GOAL_REACHED");
    await pad.passUntil("the ending", ({ sheet }) => sheet === "The fever breaks");
  }));

test("a story that the shelf lacks says which it has", () =>
  visit(
    browser,
    `${server.url}/stories/?story=nothing`,
    (page) => page.getByRole("alert").getByText("use one of base-case").waitFor(),
    { expectedErrors: /status of 404/ },
  ));
