// Base Case from its title to its true ending, by keyboard.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";

import { launchChromium, visit } from "../browser";
import { Caught, gameServer, Pad, SCREEN } from "./pad";

const EDITOR = "WORLD STATE EDITOR";

const server = gameServer();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium(), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

async function startFromShelf(pad: Pad): Promise<void> {
  const { page } = pad;
  await pad.holdTime();
  assert.match(await page.locator(".book").first().innerText(), /^Base Case/);
  await pad.shoot("shelf");
  await page.locator(".book").first().press("Enter");
  await page.getByRole("dialog", { name: "Base Case" }).waitFor();
  await pad.shoot("title");
  await pad.pick("How to play");
  await page.getByText("Stay out of the guards' cones of sight").waitFor();
  await pad.shoot("help");
  await page.keyboard.press("Escape");
  await pad.pick("New game");
  await pad.begin();
  await pad.settle();
  await pad.shoot("start");
}

async function runIntoTheLockedDoor(pad: Pad): Promise<void> {
  const way = pad.world.connections.find(({ door }) => door === "cell-door");
  const inside = (way?.to?.location === "cell" ? way.to : way?.from)?.inside;
  assert(inside);
  let strides = 0;
  await pad.walk(
    () => inside,
    [...pad.around, "cell"],
    () => ++strides > 30,
  );
  await pad.page.getByText("The cell door is shut.").waitFor();
  assert.equal((await pad.settle()).version, 1);
}

async function getCaught(pad: Pad): Promise<void> {
  const first = await pad.session();
  await assert.rejects(async () => {
    await pad.approach("(take jane card hub)");
    await pad.shoot("prompt");
    const { state } = await pad.act("(take jane card hub)");
    assert(state.includes("(at sergeant hub)"), "the guard moves as the plan has it");
    await pad.page.getByRole("list", { name: "Inventory" }).getByText("card").waitFor();
    const beforeGuard = ({ cones: [cone] }: Pad["view"]) => ({
      x: (cone?.x ?? 0) + Math.sin(cone?.facing ?? 0),
      z: (cone?.z ?? 0) + Math.cos(cone?.facing ?? 0),
    });
    await pad.walk(beforeGuard, pad.around, () => false);
  }, Caught);
  await pad.page.getByText("has seen you").waitFor();
  await pad.shoot("caught");
  await pad.tryAgain();
  assert.deepEqual((await pad.settle()).state, first.state);
}

async function toggle(pad: Pad, ...facts: string[]): Promise<void> {
  await pad.approach(EDITOR);
  await pad.pass(600);
  await pad.shoot(`backroom-${pad.world.problem}`);
  await pad.page.keyboard.press("KeyE");
  for (const fact of facts) {
    const was = (await pad.session()).state.includes(fact);
    await pad.pick(fact);
    assert.equal((await pad.settle()).state.includes(fact), !was);
  }
  await pad.pass(1200);
  await pad.draw();
  await pad.shoot(`computer-${pad.world.problem}`);
  await pad.page.keyboard.press("Escape");
  await pad.settle();
}

/** Jane gives away the card that the plan has her use, so Fox opens the gate. */
async function escapeOffPlan(pad: Pad): Promise<void> {
  const { page } = pad;
  await pad.sneak(async () => {
    await pad.act("(take jane card hub)");
    await pad.pass(400);
    await pad.shoot("guard");
    await pad.goTo("dorm");
    await pad.pass(900);
    await pad.shoot("dorm");
    await pad.goTo("backroom");
  });
  await toggle(pad, "(tied sergeant)");
  await pad.goTo("dorm", "hub");
  await pad.act("(unlock jane cell-door card hub cell)");
  await pad.goTo("cell");
  await pad.pass(900);
  await pad.shoot("cell");
  const { plan } = await pad.act("(untie jane fox cell)");
  assert(plan.some(({ name, actor }) => name === "unlock" && actor === "jane"));

  const adapted = await pad.act("(give jane card fox cell)");
  await page.keyboard.press("KeyO");
  const latest = page.getByRole("region", { name: "Turns" }).getByRole("listitem").first();
  assert.match(await latest.innerText(), /give jane card[^]*exceptional[^]*accommodate: succeeded/);
  assert.deepEqual(
    await page.getByRole("region", { name: "Plan" }).getByRole("listitem").allInnerTexts(),
    adapted.plan.map(({ text }) => text),
  );
  assert.equal(pad.view.things.find(({ name }) => name === "card")?.holder, "fox");
  await pad.shoot("overlay");
  await page.keyboard.press("KeyO");

  const { status, history } = await pad.followPlan();
  assert.equal(status, "GOAL_REACHED");
  assert(history.includes("(unlock fox gate card gatehouse outside)"));
  await pad.shoot("outside");
  await pad.passUntil("the next level", ({ sheet }) => sheet === "The base, again");
  await pad.shoot("next-level");
  await pad.begin();
}

async function saveAndResume(pad: Pad): Promise<void> {
  const { page } = pad;
  const [{ state }, { player }] = [await pad.session(), pad.view];
  await page.keyboard.press("Escape");
  await pad.hold(["KeyD"]);
  assert.deepEqual((await pad.pass(400)).player, player, "nothing moves in a pause");
  await pad.pick("Save");
  await page.getByText("Saved").waitFor();
  await pad.shoot("pause");
  await page.reload();
  await pad.pick("Continue");
  await pad.begin();
  assert.deepEqual(pad.view.player, player);
  assert.deepEqual((await pad.settle()).state, state);
}

test("Jane is caught, escapes off the plan into the next base, and finds the true way out", () =>
  visit(
    browser,
    `${server.url}/stories/`,
    async (page) => {
      const pad = new Pad(page);
      await startFromShelf(pad);
      await runIntoTheLockedDoor(pad);
      await getCaught(pad);
      await escapeOffPlan(pad);
      assert.equal(pad.world.problem, "the-base-again");
      await pad.sneak(async () => {
        await pad.goTo("hub", "mess");
        await pad.pass(400);
        await pad.shoot("mess");
        await pad.goTo("armory");
      });
      for (const camera of ["follow", "3d", "rooms"]) {
        await page.keyboard.press("KeyC");
        assert.equal((await pad.pass(1000)).camera, camera);
        await pad.draw();
        await pad.shoot(`armory-${camera}`);
      }
      await pad.goTo("backroom");
      await saveAndResume(pad);

      assert.equal(pad.view.camera, "rooms");
      await toggle(pad, "(locked hatch)", "(tied fox)", "(camera three-d)");
      assert.equal(pad.view.camera, "3d");
      await pad.pass(1200);
      await pad.draw();
      await pad.shoot("camera-3d");
      await pad.goTo("cavern");
      await pad.passUntil("the ending", ({ sheet }) => sheet === "The base case");
      await page.getByText("Fox's ropes are off").waitFor();
      await pad.shoot("ending");
    },
    SCREEN,
  ));
