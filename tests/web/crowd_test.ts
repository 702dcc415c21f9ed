// The operators' page, and the studio's way to the game.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";

import { assertReachable, launchChromium, NARROW, PHONES, shoot, visit } from "./browser";
import { DIORAMA, Server } from "./server";

const MARKUP = "<img src=x onerror=f()>";

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium({ webGl: false }), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

/** Each claim is "subject,label,object". With a `round`, the workers are anonymous players. */
function voteIn(place: string, round: string, workers: string[], claims: string[]): void {
  const file = join(server.scratch, "votes.csv");
  const rows = claims.flatMap((claim) => workers.map((who) => `${place},${round},${who},${claim}`));
  writeFileSync(file, ["place,round,worker,subject,label,object", ...rows].join("\n"));
  execFileSync(DIORAMA, ["votes", "import", file], { env: server.env, stdio: "pipe" });
}

const vote = (workers: string[], ...claims: string[]): void =>
  voteIn("bedroom", "", workers, claims);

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

test("an operator reviews what players agree on, a click at a time, on any phone", () =>
  visit(
    browser,
    `${server.url}/crowd/#place=office`,
    async (page) => {
      const button = (name: string) => page.getByRole("button", { name, exact: true });
      const row = (text: string) => page.locator("li, tr").filter({ hasText: text });
      const told = (text: string): Promise<void> =>
        page.locator(".toast", { hasText: text }).waitFor();
      const changes: string[] = [];
      page.on("request", (request) => request.method() === "POST" && changes.push(request.url()));
      /** The second click comes when the next row has taken the first one's place. */
      const doubleClick = async (name: string): Promise<void> => {
        const before = changes.length;
        await button(name).first().click();
        await page.locator(`button:text-is("${name}"):enabled`).first().waitFor();
        await page.mouse.down({ clickCount: 2 });
        await page.mouse.up({ clickCount: 2 });
        await button("Refresh").click({ trial: true });
        assert.equal(changes.length, before + 1, name);
      };
      const players = ["a", "b", "c", "d"].map((letter) => letter.repeat(32));
      const play = (who: string[], ...claims: string[]): void =>
        voteIn("office", `${"f".repeat(32)}/0`, who, claims);
      play(players, "desk,on_top,wall", "monitor,on_top,desk", "plant,far_from,desk");
      play(players, "plant,next_to,wall", "printer,far_from,plant");
      ["next_to", "behind", "far_from"].forEach((label, i) =>
        play(players.slice(i, i + 1), `trash can,${label},desk`),
      );
      await button("Refresh").tap();

      await button("Impossible 1").waitFor();
      await button("Held 4").tap();
      await doubleClick("Approve");
      await button("Accepted 1").tap();
      await row("monitor").getByRole("button", { name: "Veto" }).tap();
      await told("starter facts say the same");
      await button("Vetoed 1").tap();
      await button("Overrule the facts").waitFor();
      await button("Undo").tap();
      await told("“monitor on top of desk” is in use");
      await button("Held 3").tap();
      await doubleClick("Veto");

      await button("Open 1").tap();
      assert.match((await row("trash can").textContent()) ?? "", /1 of 3 votes(?!.*sure)/);
      await shoot(page, "crowd-split");
      await row("trash can").getByRole("button", { name: "Use this" }).first().tap();
      await button("Open 0").waitFor();
      await button("Accepted 2").waitFor();

      await page.getByLabel("Hold new relations for review").uncheck();
      await page.getByLabel("Trust anonymous players").tap();
      await button("Accepted 4").tap();

      for (const section of ["Places", "Versions", "Rules", "Players"]) {
        await button(section).tap();
        await page.getByRole("button", { name: section, pressed: true }).waitFor();
        for (const size of PHONES) {
          await page.setViewportSize(size);
          await shoot(page, `crowd-${section}-${size.width}`);
          await assertReachable(
            [page.locator("main :is(button, input, select):visible:not(.places *)")],
            { scroll: true },
          );
          assert.equal(
            await page
              .locator(".scrolls")
              .evaluateAll((all) => all.some((one) => one.scrollWidth > one.clientWidth)),
            false,
          );
        }
      }
      await doubleClick("Exclude");
    },
    { viewport: NARROW, hasTouch: true },
  ));

test("a room in the studio leads to a game about it", () =>
  visit(
    browser,
    server.url,
    async (page) => {
      await page.getByLabel("A place").fill("jail cell");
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
