// The operators' page, and the studio's way to the game.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";

import { launchChromium, NARROW, shoot, visit } from "./browser";
import { DIORAMA, Server } from "./server";

const MARKUP = "<img src=x onerror=f()>";

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium({ webGl: false }), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

/** Each claim is "subject,label,object". */
function vote(workers: string[], ...claims: string[]): void {
  const file = join(server.scratch, "votes.csv");
  const rows = claims.flatMap((claim) => workers.map((worker) => `bedroom,${worker},${claim}`));
  writeFileSync(file, ["place,worker,subject,label,object", ...rows].join("\n"));
  execFileSync(DIORAMA, ["votes", "import", file], { env: server.env, stdio: "pipe" });
}

test("an operator holds, approves, vetoes, excludes, changes the rules and goes back", () =>
  visit(
    browser,
    `${server.url}/crowd/`,
    async (page) => {
      const click = (name: string): Promise<void> => page.getByRole("button", { name }).click();
      const inUse = (count: string): Promise<void> => page.getByText(`${count} in use`).waitFor();
      const row = (text: string) => page.locator("li, tr").filter({ hasText: text });
      await page.getByText("No questions yet").waitFor();

      const careful = ["ann", "bob", "cy", "dee"];
      vote(careful, "alarm clock,on_top,dresser", "bed,next_to,wall", "plant,no_relation,bed");
      vote(["ann", "bob"], "mirror,above,dresser");
      vote(["cy", "dee"], "mirror,next_to,dresser");
      vote([MARKUP], "alarm clock,behind,dresser", "bed,far_from,wall");
      await click("Refresh");
      await inUse("3 relations");
      await row("dresser").getByText("above 2").waitFor();
      await shoot(page, "crowd-disputed");

      await page.getByLabel("Hold new relations for review").click();
      await page.getByText("New relations now wait for you.").waitFor();
      vote(careful, "slippers,under,bed");
      await click("Refresh");
      await row("slippers").getByRole("button", { name: "Approve" }).click();
      await inUse("4 relations");
      await click("Accepted 4");
      await shoot(page, "crowd-accepted");
      await row("alarm clock on top of dresser").getByRole("button", { name: "Veto" }).click();
      await inUse("3 relations");

      await click("Players");
      await row(MARKUP).getByRole("button", { name: "Exclude" }).click();
      await row(MARKUP).getByText("excluded").waitFor();
      await shoot(page, "crowd-players");

      await click("Rules");
      await page.getByLabel("Method").selectOption("paper");
      await page.getByLabel("Accept after n agreements").fill("7");
      await click("Save");
      await page.getByText("Threshold is 7; it must be above 0 and below 1.").waitFor();

      await click("Versions");
      await row("Starter facts alone").getByRole("button").click();
      await inUse("0 relations");
      await page.reload();
      await row("Went back").getByText("in use").waitFor();
      await shoot(page, "crowd-versions");
      await row("New votes").last().getByRole("button").click();
      await inUse("3 relations");

      await click("Places");
      await page.setViewportSize(NARROW);
      await click("Accepted 3");
      await row("alarm clock on top of dresser").waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);
      await shoot(page, "crowd-phone");
    },
    { expectedErrors: /status of 400.*settings/ },
  ));

test("a room in the studio leads to a game about it", () =>
  visit(
    browser,
    server.url,
    async (page) => {
      await page.getByLabel("A place").fill("jail");
      await page.keyboard.press("Enter");
      await page.getByRole("img", { name: "A furnished prison cell" }).waitFor();
      await page.getByText("Players have vouched for 0 of").waitFor();
      await page.getByRole("link", { name: "Play HeartESP" }).click();
      await page.getByRole("button", { name: "Play" }).click();
      await page.getByText("Calling for your twin").waitFor();
      assert.equal(new URL(page.url()).searchParams.get("place"), "prison cell");
    },
    { viewport: NARROW },
  ));
