import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

import { licences } from "./tooling/licences";
import { findPages, sharedFrame } from "./tooling/pages";

const root = fileURLToPath(new URL(".", import.meta.url));
const pages = findPages(root);

execFileSync(join(root, "../scripts/web-space"));

export default defineConfig({
  root,
  appType: "mpa",
  resolve: { alias: { "@space": join(root, "../build/web/space.ts") } },
  plugins: [sharedFrame(pages), licences()],
  build: {
    outDir: "../build/share/diorama/web",
    emptyOutDir: true,
    target: "es2022",
    // The Content-Security-Policy allows nothing inline.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rollupOptions: { input: Object.fromEntries(pages.map((page) => [page.folder, page.file])) },
  },
  // `npx vite web` reloads pages as they are edited, in front of a running `diorama serve`.
  server: { proxy: { "/v1": process.env["DIORAMA_HTTP"] ?? "http://127.0.0.1:7480" } },
});
