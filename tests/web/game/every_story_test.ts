// Stories played along their plans to their goals. By itself it plays GME's bank;
// `scripts/check stories` plays every story of GME's and of the shelf.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";

import { launchChromium, visit } from "../browser";
import { ROOT } from "../server";
import { gameServer, Pad, SCREEN } from "./pad";

const GME = join(process.env["DIORAMA_REFERENCE_DATA"] ?? "", "data/pddl/gme");
const SHELF = join(ROOT, "data/stories");
const wanted = new RegExp(process.env["DIORAMA_STORIES"] ?? "^bank$");

const server = gameServer();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium(), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

const storiesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /prob01\.pddl$|\/.*\.story$/.test(path))
    .map((path) => dirname(path))
    .filter((name) => wanted.test(name))
    .sort();

/** A story with no plan is played until the player has done a few things. */
async function playLevel(pad: Pad, name: string): Promise<void> {
  let session = await pad.settle();
  await pad.shoot(`${name}-start`);
  if (session.status === "DEAD_END") {
    for (let turn = 0; turn < 4 && session.actions.length > 0; turn++) {
      session = await pad.act(session.actions.at(-1)?.text ?? "");
    }
    assert(session.version > 1);
    return;
  }
  await pad.sneak(async () => assert.equal((await pad.followPlan()).status, "GOAL_REACHED"));
  await pad.shoot(`${name}-end`);
  await pad.passUntil("the level ends", ({ sheet }) => sheet !== "");
}

if (!existsSync(GME)) test("GME's stories", { skip: "DIORAMA_REFERENCE_DATA is not set" });
for (const name of existsSync(GME) ? storiesIn(GME) : []) {
  const problem = join(GME, name, "prob01.pddl");
  const skip = !/\(player /i.test(readFileSync(problem, "utf8")) && "it has no player";
  const play = async (page: Page): Promise<void> => {
    const pad = new Pad(page);
    await pad.holdTime();
    await page.getByLabel("Domain").setInputFiles(join(GME, name, "domain.pddl"));
    await page.getByLabel("Problem").setInputFiles(problem);
    await page.getByRole("button", { name: "Build and play" }).click();
    await page.locator(".sheet.title, [role=alert]").waitFor();
    assert.deepEqual(await page.getByRole("alert").allInnerTexts(), []);
    await pad.pick("New game");
    await pad.begin();
    await playLevel(pad, `gme-${name.replace("/", "-")}`);
  };
  test(`GME's ${name} is played`, { skip }, () =>
    visit(browser, `${server.url}/stories/`, play, SCREEN),
  );
}

for (const name of storiesIn(SHELF)) {
  const levels = readdirSync(join(SHELF, name)).filter((file) =>
    /^prob|\.story$/.test(file),
  ).length;
  const play = async (page: Page): Promise<void> => {
    const pad = new Pad(page);
    await pad.open(`${server.url}/stories/?story=${name}`);
    for (let level = 1; level <= levels; level++) {
      if (level > 1) await pad.begin();
      await playLevel(pad, `${name}-${level}`);
    }
  };
  test(`the shelf's ${name} is played`, () =>
    visit(browser, `${server.url}/stories/`, play, SCREEN));
}
