// HeartESP as people play it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";

import { assertReachable, launchChromium, NARROW, PHONES, shoot, visit } from "./browser";
import { exportedVotes, paceFlags } from "./heartesp_server";
import { Server } from "./server";

const ROUNDS = 10;
const MARKUP = "<img src=x onerror=f()>";
const SMALL_LANDSCAPE = { width: 568, height: 260 };
const LOOKS = /\/games\/\w+$/;
const PHONE = { viewport: NARROW, hasTouch: true };

// A round ends when both have answered, so a long one costs nothing and suits a slow machine.
const server = new Server({ flags: paceFlags({ intro: 0.3, reveal: 0.25, coins: 0.3 }) });
// The echo thinks for a share of the round.
const lonely = new Server({
  flags: paceFlags({ wait: 0.3, intro: 0.3, round: 5, reveal: 0.3, coins: 2 }),
});
// Rounds run out at once.
const hasty = new Server({
  flags: paceFlags({ wait: 0.1, intro: 0.1, round: 0.1, reveal: 0.1, coins: 0.1 }),
});
// A silent player is soon taken for gone, and the first round's answers then stay on show.
const impatient = new Server({
  flags: paceFlags({ intro: 0.1, round: 12, reveal: 3600, patience: 2 }),
});
const servers = [server, lonely, hasty, impatient];
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([
    launchChromium({ webGl: false }),
    ...servers.map((one) => one.start()),
  ]);
});
after(() => Promise.all([browser.close(), ...servers.map((one) => one.close())]));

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

/** Fails unless a finger reaches all of `controls` with no scrolling, however the phone is held. */
async function checkOnPhones(page: Page, name: string, controls: string): Promise<void> {
  await page.locator(".screen:not(.settling)").locator(controls).first().waitFor();
  for (const size of [...PHONES, SMALL_LANDSCAPE]) {
    await page.setViewportSize(size);
    await shoot(page, `${name}-${size.width}`);
    await assertReachable([page.locator(controls)]);
  }
  await page.setViewportSize(NARROW);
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
          // Her page then stays on the last round, so that she can leave it.
          if (round === ROUNDS) await bea.route(LOOKS, () => undefined);
          await bea.getByRole("button", { name: round === 2 ? "far from" : "next to" }).tap();
        }
        await bea.route(/\/quit$/, async (route) => {
          await bea.unroute(LOOKS);
          await route.continue();
        });
        await bea.locator("[data-phase=REVEAL]").getByRole("button", { name: "Leave" }).tap();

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

test("every step can be taken on a phone, and a second tab is told why it waits", () =>
  visit(
    browser,
    `${server.url}/heartesp/?place=office`,
    async (page) => {
      await checkOnPhones(page, "title", "form *");
      await page.getByRole("button", { name: "Play" }).tap();
      await page.getByText("Calling for your twin").waitFor();
      const other = await page.context().newPage();
      await other.goto(page.url());
      for (const tab of [other, page]) await tab.getByText("One browser is one player").waitFor();
      await other.close();
      await checkOnPhones(page, "waiting", ".banner button, .hud button");
      await page.getByRole("button", { name: "Play with the echo now" }).tap();
      await awaitRound(page, 1);
      await checkOnPhones(page, "question", ".tile, .hud button");
    },
    PHONE,
  ));

test("a player whose requests hang is told so, and her stand-in's answer is not shown as hers", () => {
  const url = `${impatient.url}/heartesp/?place=bedroom`;
  return visit(browser, url, (ann) =>
    visit(
      browser,
      url,
      async (bea) => {
        await enter(ann, "Ann");
        await enter(bea, "Bea");
        await awaitRound(bea, 1);
        await bea.route(LOOKS, () => undefined);
        await awaitRound(ann, 1);
        await ann.keyboard.press("4");
        await bea.getByText("The server is not answering").waitFor();
        await ann.locator("[data-phase=REVEAL]").getByText("Her echo").waitFor();
        await bea.unroute(LOOKS);
        await bea.getByText("Your echo", { exact: true }).waitFor();
        await checkOnPhones(bea, "stand-in", ".hud button");
        assert.equal(await bea.locator(".tile[aria-pressed=true], .notices p:visible").count(), 0);
        await bea.getByRole("img", { name: /^0 points/ }).waitFor();
      },
      PHONE,
    ),
  );
});

test("a game with no answer moves nothing", () =>
  visit(
    browser,
    `${hasty.url}/heartesp/?place=prison+cell`,
    async (page) => {
      await enter(page, "");
      await page.getByText("You gave no answer, so nothing moved.").waitFor();
      await checkOnPhones(page, "ending", ".actions button");
    },
    PHONE,
  ));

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
