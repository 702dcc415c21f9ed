// HeartESP as people play it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";

import { launchChromium, NARROW, shoot, visit } from "./browser";
import { exportedVotes, paceFlags } from "./heartesp_server";
import { Server } from "./server";

const ROUNDS = 10;
const MARKUP = "<img src=x onerror=f()>";
const PHONE = { viewport: NARROW, hasTouch: true };

// A round ends when both have answered, so a long one costs nothing and suits a slow machine.
const server = new Server({ flags: paceFlags({ intro: 0.3, reveal: 0.25, coins: 0.3 }) });
// The echo thinks for a share of the round.
const lonely = new Server({
  flags: paceFlags({ wait: 0.3, intro: 0.3, round: 5, reveal: 0.3, coins: 2 }),
});
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium({ webGl: false }), server.start(), lonely.start()]);
});
after(() => Promise.all([browser.close(), server.close(), lonely.close()]));

async function enter(page: Page, nickname: string): Promise<void> {
  await page.getByRole("textbox", { name: "Nickname" }).fill(nickname);
  await page.keyboard.press("Enter");
}

/** False if the game ends instead. */
async function awaitRound(page: Page, round: number): Promise<boolean> {
  const open = `[data-phase=QUESTION][data-round="${round}"] .tile[aria-disabled=false]`;
  await page.locator(`${open}, .ending`).first().waitFor();
  return (await page.locator(".ending").count()) === 0;
}

async function points(page: Page): Promise<number> {
  return Number((await page.locator(".result li b").first().innerText()).replace(",", ""));
}

test("two pages play a whole game, by keyboard and by touch, through a reload", () => {
  const url = `${server.url}/heartesp/?place=bedroom`;
  return visit(browser, url, (ann) =>
    visit(
      browser,
      url,
      async (bea) => {
        await enter(ann, MARKUP);
        await ann.getByText("Calling for your twin").waitFor();
        await enter(bea, "Bea");
        for (let round = 1; round <= ROUNDS; round++) {
          assert.deepEqual(await Promise.all([ann, bea].map((page) => awaitRound(page, round))), [
            true,
            true,
          ]);
          const question = await ann.locator(".question").textContent();
          assert.match(question ?? "", /^In the bedroom/);
          assert.equal(await bea.locator(".question").textContent(), question);
          await ann.keyboard.press("4");
          await bea.getByText("Ready!").waitFor();
          if (round === 3) {
            await ann.reload();
            await ann.locator(".tile[data-label=next_to][aria-pressed=true]").waitFor();
            await ann.getByRole("img", { name: "3 of 4 lives" }).waitFor();
            await bea.locator(".load.subject img[src^='data:image/png']").waitFor();
            await shoot(ann, "round");
            await shoot(bea, "round-phone");
          }
          await bea.getByRole("button", { name: round === 2 ? "far from" : "next to" }).tap();
        }

        for (const page of [ann, bea]) {
          await page.getByRole("heading", { name: "The spell is broken!" }).waitFor();
        }
        assert.deepEqual([await points(ann), await points(bea)], [990, 900]);
        await ann.getByRole("img", { name: "as your answers rearranged it" }).waitFor();
        assert.equal(
          await ann.getByRole("list", { name: "Your answers" }).locator("li").count(),
          ROUNDS,
        );
        await shoot(ann, "ending");

        await bea.getByRole("button", { name: "Back to the lake" }).tap();
        const names = bea
          .locator(".title")
          .getByRole("region", { name: "Leaderboard" })
          .locator("bdi");
        await names.first().waitFor();
        assert.deepEqual(await names.allTextContents(), [MARKUP, "Bea"]);
        assert.equal(
          await bea.evaluate(() => document.cookie),
          "",
          "scripts cannot read the cookie",
        );
        assert.equal(exportedVotes(server).length, 2 * ROUNDS);

        await ann.goto(`${server.url}/crowd/#show=Players&search=<IMG`);
        await ann.getByText("1 player,").waitFor();
        assert.deepEqual(await ann.locator("td bdi").allTextContents(), [MARKUP]);
      },
      PHONE,
    ),
  );
});

test("one page plays alone to the end and catches coins, and only its own answers are votes", () =>
  visit(
    browser,
    `${lonely.url}/heartesp/?place=prison+cell`,
    async (page) => {
      // On a slow machine a round or a coin may go by, so this counts what the server accepted.
      const answered = new Set<string | null>();
      page.on("response", (response) => {
        if (response.url().endsWith("/answers") && response.ok())
          answered.add(response.request().postData());
      });
      await enter(page, "");
      await page.getByText("Her echo", { exact: true }).waitFor();
      const open = page.locator(".tile[aria-disabled=false]");
      const coins = page.locator(".coin").filter({ visible: true });
      const ending = page.locator(".ending");
      while ((await ending.count()) === 0) {
        await open.or(coins).or(ending).first().waitFor();
        if ((await open.count()) > 0) {
          for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
        }
        for (const key of await coins.allTextContents()) await page.keyboard.press(key);
      }

      await page.getByRole("heading", { name: "The witch wins tonight" }).waitFor();
      await shoot(page, "lost");
      assert(answered.size > 0);
      assert.equal(exportedVotes(lonely).length, answered.size);
      const feathers = Number(await page.locator(".result li b").nth(1).innerText());
      assert((await points(page)) > 110 * feathers, "coins count");
    },
    { viewport: NARROW, reducedMotion: "no-preference", expectedErrors: /status of 400.*answers/ },
  ));
