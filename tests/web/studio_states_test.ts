// The studio when something is amiss. The browser has no WebGL, which is one such thing, and the
// window is narrow, so that the pictures that the server then draws are small.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";

import { readAddress } from "../../web/studio/address";
import { launchChromium, NARROW, shoot, visit } from "./browser";
import { Server } from "./server";
import { press, sceneShown, settled, studioUrl } from "./studio_page";

const MARKUP = `<img src=x onerror="f()"><script>f()</script><b id=marked>`;
const CELL = "prison cell with only a stool";

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium({ webGl: false }), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

async function furnish(page: Page, prompt: string): Promise<void> {
  await page.getByLabel("A place").fill(prompt);
  await page.keyboard.press("Enter");
  await settled(page);
}

const alerted = (page: Page, text: string | RegExp): Promise<void> =>
  page.getByRole("alert").filter({ hasText: text }).waitFor();

async function assertNoMarkup(page: Page): Promise<void> {
  assert.equal(await page.locator("#marked, img[src=x], body script").count(), 0);
}

test("a prompt full of markup stays text, whether or not it names a place", () =>
  visit(
    browser,
    server.url,
    async (page) => {
      await furnish(page, `${CELL} ${MARKUP}`);
      await page.getByRole("heading", { name: "Prison cell" }).waitFor();
      assert.equal(await page.title(), `${CELL} ${MARKUP} · Diorama`);
      assert.equal(await page.locator(".phrases").textContent(), `${CELL} ${MARKUP}`);
      await page.getByLabel("A thing to add").fill(MARKUP);
      await press(page, "Add");
      await alerted(page, "No thing is called");
      await assertNoMarkup(page);

      await furnish(page, "<i>qzxv</i>");
      await alerted(page, "qzxv");
      assert.match(await page.locator(".cover").innerText(), /try a room such as "\w/);

      await page.goto(studioUrl(server, CELL, { period: "<i>qzxv</i>" }));
      await alerted(page, /"<i>qzxv<\/i>" is unknown/);
      assert.equal(await page.locator("main i").count(), 0);
    },
    { viewport: NARROW, expectedErrors: /status of 40[04]/ },
  ));

test("a wrong prompt, address or file says what to do", () =>
  visit(
    browser,
    studioUrl(server, "kitchn"),
    async (page) => {
      await alerted(page, /did you mean "kitchen"/);
      await shoot(page, "studio-unknown-place");

      const stale = studioUrl(server, CELL, { knowledge: "gone" });
      await page.goto(`${stale}#edits=[{"remove":"throne_1"},{"pin":"stool_1"}]`);
      await alerted(page, "edits do not fit this room");
      await page.getByText("Turn on WebGL").waitFor();
      await shoot(page, "studio-no-webgl");
      const scene = await sceneShown(page, server.scratch);
      assert.deepEqual(scene.pinned, ["stool_1"]);

      const open = async (text: string): Promise<void> => {
        const file = {
          name: "scene.json",
          mimeType: "application/json",
          buffer: Buffer.from(text),
        };
        await page.goto(server.url);
        await page.locator("input[type=file]").setInputFiles(file);
      };
      await open("glTF");
      await alerted(page, "scene.json:1");
      const shop = '<object id="1" name="bakery" x="0" y="0" width="70" height="50"/>';
      await open(`<map tilewidth="10" tileheight="10"><objectgroup>${shop}</objectgroup></map>`);
      await page.waitForURL(/bakery/);
      assert.equal((await sceneShown(page, server.scratch)).spaces[0]?.id, "bakery");
      await open(JSON.stringify({ ...scene, models: [] }));
      await alerted(page, "is not among the models");
      const placements = scene.placements.map((thing) => ({ ...thing, category: MARKUP }));
      await open(`\uFEFF${JSON.stringify({ ...scene, placements, notes: [MARKUP] })}`);
      await press(page, MARKUP);
      await page.getByRole("heading", { name: MARKUP }).waitFor();
      await assertNoMarkup(page);
    },
    { viewport: NARROW, expectedErrors: /status of 40[04]/ },
  ));

/** Opens the first page, and in it a scene.json of the cell. */
async function openCellFile(page: Page): Promise<void> {
  const made = await page.request.post(`${server.url}/v1/scenes`, { data: { prompt: CELL } });
  const file = { name: "cell.json", mimeType: "application/json", buffer: await made.body() };
  await page.locator("input[type=file]").setInputFiles(file);
  await settled(page);
}

async function resize(page: Page, width: string): Promise<void> {
  await page.getByLabel("Width").fill(width);
  await page.keyboard.press("Enter");
  await settled(page);
}

const showsWidth = (page: Page, width: string): Promise<void> =>
  page.locator(`.workspace[aria-busy=false] #Resize-0[value="${width}"]`).waitFor();

test("a file's edits outlast a new prompt, Back, Undo, a reload and a second tab", () =>
  visit(
    browser,
    server.url,
    async (page) => {
      await openCellFile(page);
      await resize(page, "5");
      await furnish(page, `${CELL}, 4 by 4 m`);
      await page.goBack();
      await showsWidth(page, "5");
      await page.goForward();
      await showsWidth(page, "4");
      await press(page, "Undo");
      await showsWidth(page, "5");

      await resize(page, "6");
      await press(page, "Undo");
      await showsWidth(page, "5");
      await page.reload();
      await settled(page);
      await press(page, "Redo");
      await showsWidth(page, "6");

      const tab = await page.context().newPage();
      const recent = tab.getByRole("region", { name: "Recent work" }).getByRole("link");
      await tab.goto(server.url);
      await recent.filter({ hasText: "(cell.json)2 edits" }).click();
      await showsWidth(tab, "6");
      await resize(tab, "7");
      await resize(page, "8");
      await Promise.all([page.reload(), tab.reload()]);
      await Promise.all([showsWidth(page, "8"), showsWidth(tab, "7")]);

      await tab.goto(server.url);
      await recent.nth(1).waitFor();
      await shoot(tab, "studio-recent");
      tab.once("dialog", (question) => void question.accept());
      await tab.getByRole("button", { name: "Forget" }).last().click();
      await recent.nth(1).waitFor({ state: "detached" });
      await recent.click();
      await showsWidth(tab, "8");
    },
    { viewport: NARROW },
  ));

test("with the browser's storage full it says so, and Back still finds the edits", () =>
  visit(
    browser,
    server.url,
    async (page) => {
      const tools = await page.context().newCDPSession(page);
      await tools.send("Storage.overrideQuotaForOrigin", { origin: server.url, quotaSize: 1 });
      await page.reload();
      await openCellFile(page);
      await alerted(page, "storage is full");
      await resize(page, "5");
      await furnish(page, CELL);
      await page.goBack();
      await showsWidth(page, "5");
      const asked = page.waitForEvent("dialog");
      await page.close({ runBeforeUnload: true });
      assert.equal((await asked).type(), "beforeunload");
    },
    { viewport: NARROW },
  ));

test("a double click acts once, and Ctrl+Z after Resize undoes that alone, as Undo does a direction", () =>
  visit(
    browser,
    server.url,
    async (page) => {
      const edits = async (): Promise<string[]> => {
        await settled(page);
        return readAddress(new URL(page.url())).edits.flatMap(Object.keys);
      };
      await furnish(page, CELL);
      await page.getByLabel("A place").press("End");
      await page.keyboard.type(", 4 by 4 m\n");
      await showsWidth(page, "4");
      await resize(page, "5");
      await page.keyboard.press("Control+z");
      await showsWidth(page, "4");
      assert.equal(await page.getByLabel("A place").inputValue(), `${CELL}, 4 by 4 m`);

      await page.getByLabel("A thing to add").fill("crate");
      await page.getByRole("button", { name: "Add", exact: true }).dblclick();
      assert.deepEqual(await edits(), ["add"]);
      await page.getByRole("button", { name: "Pin", exact: true }).dblclick();
      assert.deepEqual(await edits(), ["add", "pin"]);
      await page.getByRole("button", { name: "Undo" }).dblclick();
      assert.deepEqual(await edits(), []);

      await press(page, "stool");
      await press(page, "Pin");
      await press(page, "Back to the room");
      const before = await sceneShown(page, server.scratch);
      await press(page, "New look");
      await settled(page);
      await page.getByLabel("Palette").selectOption("My own colours");
      await page.getByLabel("Colour 1").waitFor();
      await settled(page);
      await page.reload();
      const { place, placements, pinned } = await sceneShown(page, server.scratch);
      assert.match(place?.direction?.palette ?? "", /^#\w{6},#/);
      assert.equal(place?.direction?.look_seed, 2);
      assert.deepEqual(
        [placements[0]?.position, pinned],
        [before.placements[0]?.position, ["stool_1"]],
      );
      await press(page, "New layout");
      assert.deepEqual(await edits(), []);
      assert.match(page.url(), /seed=2&.*look_seed=2/);
      for (let step = 0; step < 3; step++) await press(page, "Undo");
      assert.deepEqual(await sceneShown(page, server.scratch), before);
    },
    { viewport: NARROW },
  ));

test("with the server gone it says so, keeps the edits, and goes on when the server is back", () =>
  visit(
    browser,
    `${studioUrl(server, CELL)}#edits=[{"pin":"stool_1"}]`,
    async (page) => {
      await settled(page);
      const address = page.url();
      await server.stop();
      await press(page, "Rearrange");
      await alerted(page, "reconnects by itself");
      assert.equal(page.url(), address);
      await press(page, "Next seed");
      await alerted(page, "No connection");
      await shoot(page, "studio-offline");

      await server.start();
      await page.getByRole("heading", { name: "Prison cell" }).waitFor();
      assert.equal(await page.locator(".offline-banner").count(), 0);
      assert.match(page.url(), /seed=2/);
    },
    { viewport: NARROW, expectedErrors: /ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE/ },
  ));

test("a server with tokens asks for one, and says when it is wrong or allows too little", async (t) => {
  const tokens = join(server.scratch, "tokens.csv");
  const [maker, player] = ["the-token-of-a-maker", "the-token-of-a-player"];
  writeFileSync(tokens, `name,token,scopes\nmaker,${maker},generate\nplayer,${player},play\n`);
  const guarded = new Server({ flags: ["--tokens-file", tokens] });
  t.after(() => guarded.close());
  await guarded.start();
  await visit(
    browser,
    studioUrl(guarded, CELL),
    async (page) => {
      const enter = async (token: string): Promise<void> => {
        await page.getByLabel("Token", { exact: true }).fill(token);
        await page.keyboard.press("Enter");
      };
      await press(page, "Close");
      await press(page, "Enter a token");
      await enter("a-token-of-nobody");
      await alerted(page, "does not know that token");
      await shoot(page, "studio-token");
      await enter(player);
      await alerted(page, "lacks the scope generate");
      await shoot(page, "studio-scope");
      await press(page, "Use another token");
      await enter(maker);
      await page.getByRole("heading", { name: "Prison cell" }).waitFor();

      const tab = await page.context().newPage();
      await tab.goto(`${guarded.url}/catalog/`);
      await tab.getByText("No batches yet").waitFor();
      await press(tab, "Sign out");
      await tab.getByRole("dialog", { name: "This server needs a token" }).waitFor();
    },
    { viewport: NARROW, expectedErrors: /status of 40[13]/ },
  );
});
