// The page that reviews a pack.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";

import { launchChromium, shoot, visit } from "./browser";
import { Server } from "./server";

const WRITE_PACK =
  "import made_pack, pathlib, sys; made_pack.write_pack(pathlib.Path(sys.argv[1]))";

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium(), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

test("a pack is shown, corrected, saved as its manifest and added", () =>
  visit(browser, `${server.url}/packs/`, async (page) => {
    const folder = join(server.scratch, "pack");
    execFileSync("python3", ["-B", "-c", WRITE_PACK, folder], { cwd: "tests/end_to_end" });
    await page.locator("input[type=file]").setInputFiles(folder);
    await page.getByRole("heading", { name: "17 models" }).waitFor();
    await page.getByRole("searchbox", { name: "Place" }).fill("living room");
    const room = page.getByRole("group", { name: "living room", exact: true });
    assert.match(await room.innerText(), /Lacks .*coffee table/);

    const card = page.getByRole("group", { name: "XP_cabinet_medium" });
    await card.getByLabel("Stands for").fill("coffee table");
    await card.getByRole("button", { name: "Turn" }).click();
    await shoot(page, "packs");
    const saving = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save manifest" }).click();
    const saved = await saving;
    assert.equal(saved.suggestedFilename(), "models.csv");
    assert.match(
      readFileSync(await saved.path(), "utf8"),
      /medium.obj,coffee table,thing,[\d.]+,270/,
    );

    await page.getByRole("button", { name: "Add to library" }).click();
    await page.getByText("Added 17 models").waitFor();
    await page.getByRole("searchbox", { name: "Place" }).fill("living room");
    assert.doesNotMatch(await room.innerText(), /Lacks .*coffee table/);
    assert.match((await room.getByRole("link").getAttribute("href")) ?? "", /missing=omit/);
  }));
