// The other stories of the shelf, and a user's own.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser, Locator, Page } from "playwright-core";

import { assertReachable, launchChromium, PHONES, visit } from "../browser";
import { gameServer, Pad, SCREEN, type View } from "./pad";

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

const SHED_DOMAIN = DOMAIN.replaceAll("inside", "at");
const shed = (loot = "gem", more = ""): string =>
  `(define (problem day) (:domain heist) (:objects ann ${loot} shed)
     (:init (player ann) (at ann shed) (loot ${loot}) (at ${loot} shed) ${more})
     (:goal (has ann ${loot})))`;
const TOWER = `(define (problem night) (:domain heist) (:objects ann bob gem kitchen cellar study)
  (:init (player ann) (character ann) (character bob) (at ann kitchen) (at bob kitchen)
         (loot gem) (at gem study) (connected kitchen cellar) (connected cellar kitchen)
         (connected kitchen study) (connected study kitchen))
  (:goal (and (has ann gem) (at bob cellar))))`;
const TINY = { viewport: { width: 400, height: 300 } };

const server = gameServer();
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

/** Loads a story of one room with these levels, and starts a new game of it. */
async function playSheds(pad: Pad, ...problems: string[]): Promise<void> {
  await pad.page.getByLabel("Problem").setInputFiles(
    problems.map((text, i) => ({
      name: `p${i + 1}.pddl`,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    })),
  );
  await load(pad.page, { Domain: ["d.pddl", SHED_DOMAIN] });
  await pad.pick("New game");
  await pad.begin();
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
        [
          { Problem: ["night.pddl", PROBLEM.replace("(player ann)", "(player anne)")] },
          /:2:.*"ann"/,
        ],
        [{ Problem: ["night.pddl", PROBLEM] }, /ann.* is nowhere/],
        [{ Staging: staging({ lokos: [] }) }, /rules.json.*lokos/],
        [{ Staging: staging({ looks: [{ when: "(not (a)" }] }) }, /looks\[0\].when needs another/],
        [
          {
            Problem: ["night.pddl", PROBLEM.replace("(loot gem)", "(loot gme)")],
            Staging: staging({}),
          },
          /cannot be won.*\s*night.pddl:2:\d+: .*"gme".*did you mean "gem"/,
        ],
        [
          {
            Problem: ["night.pddl", PROBLEM],
            Staging: staging({ looks: [{ when: "(polised ?self)" }] }),
          },
          /^staging: looks\[0\].when has "polised"/,
        ],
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
      await load(page, { Domain: ["d.pddl", SHED_DOMAIN], Problem: ["p.pddl", shed()] });
      await page.getByRole("dialog", { name: "Heist" }).waitFor();
      await page.keyboard.press("Enter");
      await page.getByRole("status").getByText("Get the gem").waitFor();
      await page.locator(".labels").getByText("gem").waitFor();
      await page.keyboard.down("KeyA");
      await page.waitForFunction(
        () => Math.sin(window.inspectGame?.()?.player.heading ?? 0) < -0.99,
      );
    },
    { viewport: { width: 480, height: 360 } },
  ));

test("turns, won levels and each story of one's own are kept without being asked", () =>
  visit(
    browser,
    `${server.url}/stories/`,
    async (page) => {
      const pad = new Pad(page);
      const resume = async (url = page.url()): Promise<void> => {
        await page.goto(url);
        await pad.pick("Continue");
        await pad.begin();
      };
      await pad.holdTime();
      await playSheds(pad, shed(), shed("coin"));
      const first = page.url();
      await pad.act("(pocket ann gem shed)");
      await pad.passUntil("the next level", ({ sheet }) => sheet !== "");
      await resume();
      const { state, id } = await pad.act("(polish ann coin shed)");
      await page.waitForFunction(() => JSON.stringify(localStorage).includes("(polish ann coin"));

      await page.goto(`${server.url}/stories/`);
      await playSheds(pad, shed("ring"));
      await pad.act("(pocket ann ring shed)");
      await pad.passUntil("the ending", ({ sheet }) => sheet === "The story is told");
      await pad.pick("All stories");
      await page.getByRole("link", { name: /1 of 2 levels won/ }).waitFor();
      await page.getByRole("link", { name: /Won Yours/ }).waitFor();
      await page.getByRole("button", { name: "Remove" }).last().scrollIntoViewIfNeeded();
      await pad.shoot("own-shelf");
      page.once("dialog", (dialog) => void dialog.accept());
      await page.getByRole("button", { name: "Remove" }).last().click();
      await page.getByRole("link", { name: /Won Yours/ }).waitFor({ state: "detached" });

      await fetch(`${server.url}/v1/sessions/${id}`, { method: "DELETE" });
      await resume(first);
      assert.deepEqual((await pad.session()).state, state, "though the server has lost it");
    },
    { ...TINY, expectedErrors: /status of 404/ },
  ));

test("what 0.1.0 kept opens, and a move whose answer is lost is told of and made once", () =>
  visit(
    browser,
    `${server.url}/stories/`,
    async (page) => {
      const story = { domain: SHED_DOMAIN, problem: shed() };
      const moments = [{ history: [0], plan: [1] }];
      const steps = ["(polish ann gem shed)", "(pocket ann gem shed)"];
      const kept = {
        own: {
          name: "heist",
          domain: { name: "d.pddl", text: story.domain },
          problems: [{ name: "p.pddl", text: story.problem }],
          player: "",
        },
        "save..own": {
          chapter: 0,
          visited: [],
          poses: [],
          session: { format: 1, story, steps, moments },
        },
      };
      await page.evaluate((all) => {
        for (const [name, value] of Object.entries(all))
          localStorage.setItem(`diorama.stories.${name}`, JSON.stringify({ format: 1, value }));
      }, kept);
      const pad = new Pad(page);
      await pad.holdTime();
      await page.goto(`${server.url}/stories/?own`);
      await pad.pick("Continue");
      await pad.begin();

      // The server takes the move. Its answer hangs, and then the line breaks.
      const late = page.getByRole("alert").getByText("has not answered your move");
      await page.route(
        "**/act",
        async (route) => {
          await route.fetch();
          await late.waitFor();
          await route.abort();
        },
        { times: 1 },
      );
      await page.keyboard.press("KeyZ");
      await late.waitFor();
      await late.waitFor({ state: "hidden" });
      const { version, history } = await pad.settle();
      assert.deepEqual([version, history], [2, [steps[0]]]);
    },
    { ...TINY, expectedErrors: /ERR_FAILED/ },
  ));

test("on a phone, the shelf and the game are played by touch, and nothing runs off the screen", () =>
  visit(
    browser,
    `${server.url}/stories/`,
    async (page) => {
      const pad = new Pad(page);
      const button = (name: string): Locator => page.getByRole("button", { name });
      const check = async (name: string, controls: string, scroll = false): Promise<void> => {
        for (const size of PHONES) {
          await page.setViewportSize(size);
          if (name === "prompt") await pad.draw().then(() => pad.pass(1000));
          await pad.shoot(`phone-${name}-${size.width}`);
          await assertReachable([page.locator(controls)], { scroll });
        }
      };
      const loot = "great-grandmothers-ceremonial-opal-and-silver-tiara";
      const screen = { types: ["loot"], title: "Dials", switches: [{ fact: "(alarm)" }] };
      await pad.holdTime();
      await check("shelf", ".book .button, form input, form button", true);
      await load(page, {
        Domain: ["d.pddl", SHED_DOMAIN],
        Problem: ["p.pddl", shed(loot, "(inventory)")],
        Staging: ["s.json", JSON.stringify({ screens: [screen] })],
      });
      await button("New game").waitFor();
      await check("title", ".entries button");
      await button("New game").tap();
      await pad.begin();

      const finger = await page.context().newCDPSession(page);
      const { x } = pad.view.player;
      for (const [type, left] of [
        ["touchStart", 400],
        ["touchMove", 340],
      ] as const)
        await finger.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: left, y: 200 }] });
      await pad.passUntil("a drag moves the player", ({ player }) => player.x < x);
      await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

      await pad.approach(`(pocket ann ${loot} shed)`);
      await check("prompt", ".prompt, .hints button, .objective");
      await button("Pause").tap();
      await check("pause", ".entries button");
      await button("Resume").tap();
      await page.locator(".prompt").tap();
      await check("choice", ".entries button");
      await button("Dials").tap();
      await check("terminal", ".entries button");
      await button("log off").tap();
      await button("Plan").tap();
      await check("overlay", ".overlay, .hints button");
      await button("Plan").tap();
      await page.locator(".prompt").tap();
      await button("Pocket").tap();
      await pad.passUntil("the ending", ({ sheet }) => sheet === "The story is told");
      await check("ending", ".entries button");
    },
    { hasTouch: true, isMobile: true },
  ));

test("an action that intervention fails is said to, and the story goes on", () =>
  playShelved("last-bridge", async (pad) => {
    await pad.act("(throw-away tam tonic)");
    await pad.page.getByText("but it comes to nothing").waitFor();
    assert.equal(pad.view.things.find(({ name }) => name === "tonic")?.holder, "tam");
    await pad.shoot("last-bridge");
    assert.equal((await pad.followPlan()).status, "GOAL_REACHED");
    await pad.passUntil("the ending", ({ sheet }) => sheet === "The fever breaks");
  }));

test("the player and a character climb spiral stairs, and what is overhead is cut away", () =>
  visit(
    browser,
    `${server.url}/stories/`,
    async (page) => {
      const pad = new Pad(page);
      const bob = (): View["things"][number] | undefined =>
        pad.view.things.find(({ name }) => name === "bob");
      await pad.holdTime();
      await load(page, {
        Domain: [
          "d.pddl",
          SHED_DOMAIN.replace("(player ?who) (at ?who ?from)", "(character ?who) (at ?who ?from)"),
        ],
        Problem: ["p.pddl", TOWER],
        Staging: [
          "s.json",
          JSON.stringify({ building: "castle", places: [{ names: ["study"], storey: 2 }] }),
        ],
      });
      await pad.pick("New game");
      await pad.begin();
      await pad.goTo("cellar");
      assert.equal(pad.view.player.storey, -1);
      assert(!pad.view.areas.includes("kitchen"));
      assert.equal(bob()?.y, pad.world.areas.find(({ name }) => name === "cellar")?.elevation);
      await pad.goTo("kitchen", "study");
      assert.equal(pad.view.player.storey, 2);
      await pad.shoot("upstairs");
      assert.equal((await pad.followPlan()).status, "GOAL_REACHED");
    },
    SCREEN,
  ));

test("a story that the shelf lacks says which it has", () =>
  visit(
    browser,
    `${server.url}/stories/?story=nothing`,
    (page) => page.getByRole("alert").getByText("use one of base-case").waitFor(),
    { expectedErrors: /status of 404/ },
  ));
