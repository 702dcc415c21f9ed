// Redraws docs/studio.jpg. It shows a room of the gallery, whose page credits the models.
//
// usage: node --import tsx scripts/studio_picture.ts      (after scripts/build)

import { join } from "node:path";

import { launchChromium, visit } from "../tests/web/browser";
import { ROOT, Server } from "../tests/web/server";
import { drawn, press, studioUrl } from "../tests/web/studio_page";

const server = await new Server().start();
const browser = await launchChromium();
try {
  await visit(
    browser,
    studioUrl(server, "tavern"),
    async (page) => {
      await press(page, "bar counter");
      await press(page, "Pin");
      await page.mouse.move(0, 0);
      await drawn(page);
      await page.screenshot({ path: join(ROOT, "docs/studio.jpg"), quality: 86 });
    },
    { viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.5 },
  );
} finally {
  await Promise.all([browser.close(), server.close()]);
}
