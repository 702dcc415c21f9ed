import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";

import { launchChromium, NARROW, visit } from "./browser";
import { Server } from "./server";

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium(), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

test("every page of the navigation opens, and fits a narrow screen", () =>
  visit(
    browser,
    server.url,
    async (page) => {
      const links = page.getByRole("navigation", { name: "Pages" }).getByRole("link");
      const titles = await links.allTextContents();
      assert.equal(titles[0], "Studio");
      for (const title of titles) {
        await links.getByText(title).click();
        await page.locator(".site-header [aria-current]").getByText(title).waitFor();
        await page.locator("main > *").first().waitFor({ state: "attached" });
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);
      }
    },
    // A page may be refused what it asks for, as the operators' is without a token.
    { viewport: NARROW, expectedErrors: /status of 40[13]/ },
  ));

test("a request that hangs is said to be slow, then fails, and can be tried again", () =>
  visit(
    browser,
    `${server.url}/healthz`,
    async (page) => {
      await page.clock.install();
      await page.route("**/v1/batches?*", () => undefined, { times: 1 });
      await Promise.all([
        page.waitForRequest("**/v1/batches?*"),
        page.goto(`${server.url}/catalog/`),
      ]);
      await page.clock.fastForward(10_000);
      await page.getByText("Waiting for the server").waitFor();
      await page.clock.fastForward(60_000);
      await page.getByText("did not answer for 60 seconds").waitFor();
      assert.equal(await page.getByText("Waiting for the server").count(), 0);
      await page.getByRole("button", { name: "Try again" }).click();
      await page.getByText("No batches yet").waitFor();
    },
    { expectedErrors: /favicon/ },
  ));

test("pages come with a policy that allows only their own scripts", async () => {
  const policy = (await fetch(server.url)).headers.get("content-security-policy") ?? "";
  assert.match(policy, /default-src 'self'/);
  assert.doesNotMatch(policy, /unsafe|http|\*/);
});
