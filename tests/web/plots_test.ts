import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";

import { launchChromium, shoot, visit } from "./browser";
import { Server } from "./server";

const MARKUP = "<img src=x onerror=f()>";

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium({ webGl: false }), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

test("people add accounts, and an operator merges, splits and renames their events", () =>
  visit(browser, `${server.url}/plots/`, async (page) => {
    const button = (name: string) => page.getByRole("button", { name, exact: true });
    await page.getByLabel("Title").fill("Buying a cake");
    await page.getByLabel("Accounts to start with").setInputFiles("examples/bakery-visit.txt");
    await button("Open").click();

    await page.getByRole("link", { name: "Add an account" }).click();
    await page
      .getByLabel("Your account")
      .fill(`Tom entered the bakery.\nTom ordered a cake.\nTom swiped his card. ${MARKUP}`);
    await button("Send").click();
    await page.getByText("It has 9 accounts now.").waitFor();
    await page.goBack();

    await button("Tom paid with cash.").click();
    await button("Tom swiped his card.").click();
    await button("Merge 2 events").click();
    await button("Tell another").waitFor();
    const paying = page.getByRole("button", { name: /^Tom (paid|swiped)/ });
    assert.equal(await paying.count(), 1);

    await paying.click();
    await page.getByLabel("The event").fill(MARKUP);
    await button("Rename").click();
    await button(MARKUP).click();
    await page.getByLabel("Tom paid in cash.").check();
    await shoot(page, "plots");
    await button("Split off").click();
    await button("Tom paid in cash.").waitFor();
    await page.reload();
    await button(MARKUP).waitFor();
    assert.equal(await page.locator("main img").count(), 0);
  }));
