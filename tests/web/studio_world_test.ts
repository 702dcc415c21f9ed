// A story's world and a building in the studio. The window is small, as a world is slow to draw in software.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import type { Scene } from "@proto/scene";
import type { World, WorldReply } from "@proto/world";
import type { Browser, Page } from "playwright-core";

import { ahead, facing, type Point, pointOf } from "../../web/room/floor_plan";
import { launchChromium, NARROW, shoot, visit } from "./browser";
import { Server } from "./server";
import { press, saved, sceneShown, settled, studioUrl } from "./studio_page";

const STORY = {
  domain: `(define (domain errand) (:predicates (at ?x ?l) (connected ?a ?b) (has ?w ?x))
    (:action move :parameters (?w ?a ?b) :precondition (and (at ?w ?a) (connected ?a ?b))
      :effect (and (not (at ?w ?a)) (at ?w ?b)))
    (:action take :parameters (?w ?x ?l) :precondition (and (at ?w ?l) (at ?x ?l))
      :effect (and (not (at ?x ?l)) (has ?w ?x))))`,
  problem: `(define (problem fetch) (:domain errand) (:objects ann key pantry cellar)
    (:init (at ann pantry) (at key cellar) (connected pantry cellar) (connected cellar pantry))
    (:goal (has ann key)))`,
  player: "ann",
};

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium(), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

const kindsIn = ({ areas }: World, name: string): string[] | undefined =>
  areas.find((area) => area.name === name)?.scene?.placements.map(({ category }) => category);

const PLAN = {
  spaces: [
    { id: "hall", place: "hall with only a stool", area: 20, storey: 0 },
    { id: "loft", place: "bedroom with only a crate", area: 20, storey: 1 },
  ],
  connections: [{ between: ["outside", "hall"] }, { between: ["hall", "loft"] }],
};

/** Taps the keys that walk, within one frame, until the map shows the walker at each point in turn. */
function walkBy(page: Page, points: Point[]): Promise<void> {
  return page.evaluate((goals) => {
    for (const goal of goals) {
      for (let taps = 0; taps < 200; taps++) {
        const shown = document.querySelector(".map .walker")?.getAttribute("transform") ?? "";
        const [x = 0, z = 0, turn = 0] = shown.match(/-?[\d.]+(e-\d+)?/g)?.map(Number) ?? [];
        if (Math.hypot(goal.x - x, goal.z - z) < 0.15) break;
        const off = Math.atan2(goal.x - x, goal.z - z) + (turn * Math.PI) / 180;
        const turning = Math.sin(off) > 0 ? "ArrowLeft" : "ArrowRight";
        const code = Math.cos(off) > 0.995 ? "ArrowUp" : turning;
        for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
      }
    }
  }, points);
}

/** From the foot of the plan's stairs to their head, by way of the landing if they turn. */
function wayUp({ spaces, connections }: Scene): Point[] {
  const { from, to } = connections.find(({ kind }) => kind === "STAIRS") ?? {};
  const [foot, head] = [pointOf(from?.inside), pointOf(to?.inside)];
  const stairs = spaces.find(({ id }) => id === from?.location)?.details?.room?.stairs[0];
  assert(stairs?.area && stairs.shape !== "SPIRAL", "the plan needs flights that this can follow");
  const along = (end: Point, metres: number): Point => ahead(end, facing(stairs.yaw), metres);
  if (stairs.shape === "STRAIGHT") return [foot, along(foot, 1.5), head];
  const run = stairs.yaw % 180 === 0 ? stairs.area.depth : stairs.area.width;
  return [foot, along(foot, 1.5), along(foot, run), along(head, run), head];
}

async function checkBuilding(page: Page): Promise<void> {
  const storey = page.getByLabel("Storey", { exact: true });
  await page.getByRole("link", { name: "Studio" }).click();
  const buffer = Buffer.from(JSON.stringify(PLAN));
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "plan.json", mimeType: "application/json", buffer });
  await page.locator(".markings").getByText("hall", { exact: true }).waitFor();
  const before = await sceneShown(page, server.scratch);
  const way = wayUp(before);

  await press(page, "Walk");
  await walkBy(page, way.slice(0, 2));
  assert.equal(await storey.inputValue(), "0");
  await shoot(page, "studio-stairs");
  await walkBy(page, way.slice(2));
  assert.equal(await storey.inputValue(), "1");
  await walkBy(page, way.toReversed());
  assert.equal(await storey.inputValue(), "0");

  await press(page, "Plan");
  await page.keyboard.press("PageUp");
  await page.locator(".markings").getByText("loft", { exact: true }).waitFor();
  assert.equal(await page.locator(".markings").getByText("hall", { exact: true }).count(), 0);
  await page.getByLabel("Space", { exact: true }).selectOption("loft");
  await press(page, "Furnish anew");
  const after = await sceneShown(page, server.scratch);
  const thingsIn = ({ placements }: Scene, id: string) =>
    placements.filter(({ space }) => space === id);
  assert.deepEqual(thingsIn(after, "hall"), thingsIn(before, "hall"));
  assert.notDeepEqual(after.spaces, before.spaces);

  await press(page, "Download");
  const map = readFileSync(
    await saved(page, server.scratch, () => press(page, "Tiled map")),
    "latin1",
  );
  assert.match(map, /^PK[^]*world\.tmj/);
}

test("a world.json is edited space by space and saved again, and a plan is walked and re-seeded", () =>
  visit(
    browser,
    server.url,
    async (page) => {
      const reply = await page.request.post(`${server.url}/v1/worlds`, { data: STORY });
      const world = ((await reply.json()) as WorldReply).world as World;
      const buffer = Buffer.from(JSON.stringify(world));
      await page
        .locator("input[type=file]")
        .setInputFiles({ name: "world.json", mimeType: "application/json", buffer });
      await settled(page);
      await shoot(page, "studio-world");
      assert.equal(
        await page.getByRole("button", { name: /Seeds|Restarts|Next seed|Resize/ }).count(),
        0,
      );

      await press(page, "key");
      await page.getByText("The story needs it").waitFor();
      assert(await page.getByRole("button", { name: "Remove" }).isDisabled());
      assert.equal(await page.getByLabel("Space", { exact: true }).inputValue(), "cellar");

      await page.getByLabel("Space", { exact: true }).selectOption("pantry");
      await page.getByLabel("A thing to add").fill("globe");
      await page.keyboard.press("Enter");
      await page.getByRole("heading", { name: "Globe" }).waitFor();
      await page.reload();
      await page.getByRole("heading", { name: "Pantry" }).waitFor();

      await press(page, "Download");
      const file = await saved(page, server.scratch, () => press(page, "World"));
      const edited = JSON.parse(readFileSync(file, "utf8")) as World;
      assert(kindsIn(edited, "pantry")?.includes("globe"));
      assert.deepEqual(kindsIn(edited, "cellar"), kindsIn(world, "cellar"));
      assert.deepEqual(edited.connections, world.connections);

      await press(page, "Close");
      await checkBuilding(page);
    },
    { viewport: NARROW },
  ));

test("a site in the open is walked from its entrance, and has a season", async () => {
  await visit(
    browser,
    studioUrl(server, "shed", { extent: "site" }),
    async (page) => {
      const scene = await sceneShown(page, server.scratch);
      const start = pointOf(scene.land?.entrance?.position);
      await shoot(page, "open-ground");
      await press(page, "Walk");
      await settled(page);
      await walkBy(page, [ahead(start, facing(180), 2)]);
      const shown = await page.locator(".map .walker").getAttribute("transform");
      const z = Number(shown?.match(/-?[\d.]+/g)?.[1]);
      assert(Math.abs(start.z - 2 - z) < 0.3, `the walker is at ${shown}`);
      await shoot(page, "open-ground-walk");
      assert(await page.getByLabel("Season").isVisible());
    },
    { viewport: { width: 900, height: 360 } },
  );
});
