import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

/** Writes licences.txt beside the pages, with the notice of each package that they bundle. */
export function licences(packages: string[]): Plugin {
  return {
    name: "diorama-licences",
    generateBundle() {
      const notices = packages.map((name) => {
        const file = new URL(`../../node_modules/${name}/LICENSE`, import.meta.url);
        return `${name}\n\n${readFileSync(file, "utf8")}`;
      });
      this.emitFile({ type: "asset", fileName: "licences.txt", source: notices.join("\n\n") });
    },
  };
}
