// The studio in 3D. Software draws it slowly, so rooms and windows are small, and pages are shared.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";
import type { Browser, Page } from "playwright-core";

import { assertReachable, launchChromium, NARROW, PHONES, shoot, visit } from "./browser";
import { DIORAMA, Server } from "./server";
import { press, saved, sceneShown, settled, studioUrl } from "./studio_page";

const SMALL = { width: 780, height: 480 };
const CELL = "prison cell with only a bed, a desk and a stool, 4 by 4 m";

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium(), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

const shown = (page: Page): Promise<Scene> => sceneShown(page, server.scratch);

function thing(scene: Scene, id: string): Placement {
  const found = scene.placements.find((placement) => placement.id === id);
  assert(found, `the room has no ${id}`);
  return found;
}

async function middleOf(page: Page, selector: string): Promise<[number, number]> {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

test("from a prompt to a room that is pinned, rearranged and downloaded", (t) =>
  visit(
    browser,
    server.url,
    async (page) => {
      await page.getByLabel("A place").pressSequentially("prison c");
      await page.getByRole("option", { name: "prison cell", exact: true }).click();
      await page.getByRole("img", { name: "A furnished prison cell" }).waitFor();
      const first = await shown(page);

      await page.locator(".kinds button").first().click();
      await page.getByRole("region", { name: "Why it is here" }).getByText("% likely").waitFor();
      await page.getByRole("region", { name: "Relations" }).getByText("kept").first().waitFor();
      await press(page, "Pin");
      await page.locator(".markings .pin").waitFor();
      await press(page, "Rearrange");
      const rearranged = await shown(page);
      const [pinned = ""] = rearranged.pinned;
      assert.deepEqual(thing(rearranged, pinned), thing(first, pinned));
      assert.notDeepEqual(rearranged.placements, first.placements);

      await press(page, "Download");
      await page.getByLabel("Navigation mesh").check();
      const glb = await saved(page, server.scratch, () => press(page, "GLB"));
      const json = await saved(page, server.scratch, () => press(page, "JSON"));
      const out = join(server.scratch, "rebuilt");
      const flags = ["--out", out, "--formats", "glb", "--engine", "navmesh"];
      execFileSync(DIORAMA, ["render", json, ...flags], { env: server.env, stdio: "pipe" });
      assert(readFileSync(glb).equals(readFileSync(join(out, "scene.glb"))));

      const data = process.env["DIORAMA_REFERENCE_DATA"];
      const skip = !data && "DIORAMA_REFERENCE_DATA is not set, so there is no judge";
      await t.test("the GLB passes check-scene", { skip }, () => {
        const judged = spawnSync(`${data}/tools/check-scene`, [glb], { encoding: "utf8" });
        assert.equal(judged.status, 0, judged.stdout + judged.stderr);
      });
    },
    { viewport: SMALL },
  ));

test("a thing is clicked and dragged, the edits are undone, and the address makes them again", () =>
  visit(
    browser,
    studioUrl(server, "prison cell with only a stool in the corner, 4 by 4 m", { view: "plan" }),
    async (page) => {
      const first = await shown(page);
      const phrase = page.locator(".phrases").getByRole("button", { name: "a stool" });
      await phrase.focus();
      await page.locator(".reading").getByRole("status").getByText("stool").waitFor();
      await phrase.click();
      const stool = await middleOf(page, ".markings .selected .base");
      await page.keyboard.press("Escape");
      await page.mouse.click(...stool);
      await page.getByRole("heading", { name: "Stool" }).waitFor();
      await page.mouse.down();
      await page.mouse.move(...(await middleOf(page, ".stage")), { steps: 2 });
      await page.mouse.up();
      const dragged = await shown(page);
      const { x = 0, z = 0 } = thing(dragged, "stool_1").position ?? {};
      assert(Math.hypot(x - 2, z - 2) < 0.2, `the stool is at ${x}, ${z}`);
      assert.deepEqual(dragged.pinned, ["stool_1"]);

      await press(page, "Swap");
      await page.locator(".models button[aria-current=false]").first().click();
      await settled(page);
      await press(page, "Back to the room");
      await page.getByLabel("Width").fill("5");
      await press(page, "Resize");
      await settled(page);
      await page.getByLabel("A thing to add").fill("crate");
      await page.keyboard.press("Enter");
      await page.getByRole("heading", { name: "Crate" }).waitFor();
      const edited = await shown(page);
      assert.equal(edited.room?.width, 5);
      assert.notEqual(thing(edited, "stool_1").model, thing(first, "stool_1").model);

      await press(page, "Remove");
      await press(page, "Undo");
      await settled(page);
      await page.reload();
      assert.deepEqual(await shown(page), edited);
      for (let edit = 0; edit < 4; edit++) await press(page, "Undo");
      assert.deepEqual(await shown(page), first);
      await press(page, "Redo");
      assert.deepEqual(await shown(page), dragged);
    },
    { viewport: SMALL },
  ));

test("the keyboard alone edits, walks and compares, on a narrow screen", () =>
  visit(
    browser,
    server.url,
    async (page) => {
      const { keyboard } = page;
      const hit = async (...keys: string[]): Promise<void> => {
        for (const key of keys) await keyboard.press(key);
        await settled(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), NARROW.width);
      };
      const tabTo = async (name: string, key = "Tab"): Promise<void> => {
        const target = page.getByRole("button", { name, exact: true }).and(page.locator(":focus"));
        for (let tabs = 0; (await target.count()) === 0; tabs++) {
          assert(tabs < 40, `${name} cannot be reached`);
          await keyboard.press(key);
        }
      };
      await page.locator("textarea:focus").waitFor();
      await keyboard.insertText(CELL);
      await hit("Enter");
      await hit("]");
      assert.match(page.url(), /seed=2/);

      await tabTo("stool");
      await hit("Enter", "r", "p", "Delete", "Control+z");
      const edits = decodeURIComponent(new URL(page.url()).hash);
      assert.match(edits, /^#edits=\[{"move":{"id":"stool_1","yaw":[\d.]+}},{"unpin":"stool_1"}]$/);
      await tabTo("Download", "Shift+Tab");
      await hit("Enter");
      await tabTo("JSON");
      assert.match(await saved(page, server.scratch, () => hit("Enter")), /prison-cell-2.json$/);

      await hit("Escape", "3");
      const walker = page.locator(".map .walker");
      const entrance = await walker.getAttribute("transform");
      await hit("w");
      assert.notEqual(await walker.getAttribute("transform"), entrance);

      await hit("5");
      await page.getByRole("region", { name: "Worst" }).getByRole("img").waitFor();
      await page.getByText("Incompleteness of 32 restarts").waitFor();
      await hit("4");
      await page.getByRole("button", { name: "Seed 3" }).getByRole("img").waitFor();
      await page.getByRole("button", { name: "Seed 3" }).press("Enter");
      await page.waitForURL(/seed=3/);
      await page.goBack();
      await page.waitForURL(/seed=2.*#edits/);
    },
    { viewport: NARROW },
  ));

test("on phones, a finger reaches the panel, a chosen thing's buttons and those for walking", () =>
  visit(
    browser,
    studioUrl(server, CELL),
    async (page) => {
      const button = (name: string) => page.getByRole("button", { name, exact: true });
      const overRoom = [page.locator(".views button, .edits button")];
      // Opening a room costs far more than resizing it.
      for (const viewport of PHONES) {
        const size = `${viewport.width}x${viewport.height}`;
        await page.setViewportSize(viewport);
        await settled(page);
        await page.evaluate(() => scrollTo(0, 0));
        await assertReachable([
          page.locator(".toolbar :is(button, input, textarea):visible"),
          ...overRoom,
        ]);
        await shoot(page, `studio-${size}`);
        await assertReachable(
          [page.locator(".panel :is(button, input, select, summary, a):visible")],
          {
            scroll: true,
          },
        );

        await button("stool").tap();
        await assertReachable([page.locator(".panel > header button"), ...overRoom]);
        await shoot(page, `studio-chosen-${size}`);
        await button("Walk").tap();
        await assertReachable([page.locator(".pad button"), ...overRoom]);
        await shoot(page, `studio-walk-${size}`);
        await button("Download").tap();
        await assertReachable([page.locator("dialog button")], { scroll: true });
        await button("Close").tap();
        await button("Back to the room").tap();
        await button("Orbit").tap();
      }
    },
    { viewport: PHONES[0], hasTouch: true, isMobile: true },
  ));

test("markers are shown, and a click shows a thing's sockets and opens it", () =>
  visit(
    browser,
    studioUrl(server, "storeroom with only a wardrobe, 3 by 3 m", { markers: "key in wardrobe" }),
    async (page) => {
      await settled(page);
      await page.locator(".markings .marker", { hasText: "key" }).waitFor();
      const opening = page.waitForRequest((sent) => /"joints":true/.test(sent.postData() ?? ""));
      await page.mouse.click(...(await middleOf(page, ".markings .marker circle")));
      assert((await (await opening).response())?.ok());
      await page.locator(".markings .socket[data-category=use]").waitFor();
      await page.getByText("a click opens it").waitFor();
    },
    { viewport: SMALL },
  ));
