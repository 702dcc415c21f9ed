import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";

import { assertReachable, launchChromium, NARROW, shoot, visit, visitOnPhones } from "./browser";
import { Server } from "./server";
import { press, saved, sceneShown } from "./studio_page";

const CELL = "prison cell with only a stool";
const MARKUP = "<i>qzxv</i>";

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium({ webGl: false }), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

const standing = (page: Page, text: string | RegExp): Promise<void> =>
  page.getByRole("status").filter({ hasText: text }).waitFor();

test("a batch is submitted, watched, filtered, downloaded and opened in the studio", () =>
  visit(browser, `${server.url}/catalog/`, async (page) => {
    await page.getByText("No batches yet").waitFor();
    await shoot(page, "catalog-empty");
    await press(page, "New batch");
    await page.getByLabel("Prompts").fill(`${CELL}\n\n${MARKUP}`);
    await page.getByLabel("Seeds for each").fill("2");
    await page.getByLabel("GLBs").check();
    await page.getByText("Direction").click();
    await page.getByLabel("Time").selectOption("night");
    await press(page, "Submit 4 jobs");
    await standing(page, "4 jobs: 2 done, 2 failed");
    await page.getByRole("img", { name: CELL }).nth(1).waitFor();

    await page.setViewportSize(NARROW);
    await press(page, "Failed");
    await page.getByRole("article").filter({ hasText: MARKUP }).nth(1).waitFor();
    assert.equal(await page.locator("article, .jobs i").count(), 2);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);
    await page.getByLabel("Search all batches").fill("STOOL");
    await page.getByText("No job matches").waitFor();

    await press(page, "All");
    const second = page.getByRole("article").nth(1);
    const fetched = async (name: string): Promise<string> =>
      readFileSync(await saved(page, server.scratch, () => second.getByText(name).click()), "utf8");
    assert.match(await fetched("GLB"), /^glTF/);
    const scene: unknown = JSON.parse(await fetched("JSON"));
    await second.getByText("night").waitFor();
    await second.getByRole("link").click();
    await page.waitForURL(/time=night/);
    assert.deepEqual(await sceneShown(page, server.scratch), scene);
  }));

test("a job from elsewhere appears by itself, and can be cancelled while it waits", () =>
  visit(browser, `${server.url}/catalog/`, async (page) => {
    await page.locator(".columns, .card").waitFor();
    const request = { scene: { prompt: "prison cell" }, crowd_wait: { seconds: 3600 } };
    await fetch(`${server.url}/v1/jobs`, { method: "POST", body: JSON.stringify({ request }) });
    await page.getByRole("link", { name: "Single jobs" }).click();
    await standing(page, "1 job: 1 to go");
    await press(page, "Cancel the rest");
    await standing(page, "1 job: 1 cancelled");
  }));

test("on phones, a search covers every batch, and is there again after Back", async () => {
  for (const prompt of ["pantry with only a crate", "cellar with only a crate"]) {
    const requests = [1, 2].map((seed) => ({ scene: { prompt, seed } }));
    await fetch(`${server.url}/v1/batches`, { method: "POST", body: JSON.stringify({ requests }) });
  }
  await visitOnPhones(browser, `${server.url}/catalog/`, async (page, size) => {
    const search = page.getByLabel("Search all batches");
    await standing(page, "2 jobs");
    await assertReachable([search]);
    await search.fill("zeppelin");
    await page.getByText("No job matches").waitFor();
    await search.fill("Crate");
    await standing(page, "4 jobs: 4 done");
    await page.getByRole("button", { name: "Done" }).tap();
    await shoot(page, `catalog-${size}`);
    await assertReachable([page.locator("main button:visible")], { scroll: true });

    await page.getByRole("link", { name: "Open pantry" }).last().tap();
    await page.locator(".workspace").waitFor();
    await page.goBack();
    await standing(page, "4 jobs: 4 done");
    assert.equal(await search.inputValue(), "Crate");
    await page.getByRole("button", { name: "Done", pressed: true }).waitFor();
    await page.goBack();
    await standing(page, "2 jobs");
    assert.equal(await search.inputValue(), "");

    await page.getByRole("button", { name: "New batch" }).tap();
    await assertReachable([page.locator("dialog :is(button, textarea, summary):visible")], {
      scroll: true,
    });
  });
});
