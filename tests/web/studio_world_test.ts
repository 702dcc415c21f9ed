// A story's world in the studio. The window is small, as a world is slow to draw in software.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import type { World, WorldReply } from "@proto/world";
import type { Browser } from "playwright-core";

import { launchChromium, NARROW, shoot, visit } from "./browser";
import { Server } from "./server";
import { press, saved, settled } from "./studio_page";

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

test("a world.json is opened, edited space by space, kept, and saved as a world again", () =>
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
    },
    { viewport: NARROW },
  ));
