import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Browser } from "playwright-core";

import { launchChromium, shoot, visit } from "./browser";
import { Pad, SCREEN } from "./game/pad";
import { Server } from "./server";

const STORY = `"<b>Tea</b>"
The Kitchen is a room. The kettle is in the Kitchen.
To boil the kettle: now the kettle is hot; say "It sings.".
The story ends when the kettel is hot: "Tea at last."`;

const server = new Server();
let browser: Browser;

before(async () => {
  [browser] = await Promise.all([launchChromium(), server.start()]);
});
after(() => Promise.all([browser.close(), server.close()]));

test("a story is mended where it is wrong, kept, mapped, and played by typing", () =>
  visit(
    browser,
    `${server.url}/write/`,
    async (page) => {
      const pad = new Pad(page);
      await pad.holdTime();
      await page.getByText("It can be won in").waitFor();
      assert.equal(await page.locator(".story-map .room").count(), 4);
      await shoot(page, "write-first");

      await page.getByLabel("Story", { exact: true }).fill(STORY);
      await page.getByRole("button", { name: /Line 4.*did you mean "kettle"/ }).click();
      assert.equal(await page.locator(".copy .error").innerText(), "the kettel");
      assert(await page.getByRole("button", { name: "Play" }).isDisabled());
      await shoot(page, "write-error");
      await page.keyboard.insertText("the kettle");
      await page.reload();
      await page.getByText("It can be won in 1 step").waitFor();

      await page.getByRole("button", { name: "Play" }).click();
      await page.getByRole("heading", { name: "<b>Tea</b>" }).waitFor();
      await pad.pick("New game");
      await pad.begin();
      await page.keyboard.press("KeyT");
      await page.getByLabel("Command").pressSequentially("boil the kettle\n");
      await page.getByRole("log").getByText("It sings.").waitFor();
      await pad.passUntil("the story ends", ({ sheet }) => sheet === "The end");
      await page.getByText("Tea at last.").waitFor();
    },
    SCREEN,
  ));
