import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

/** Writes licences.txt beside the pages, with the notice of each package that they bundle. */
export function licences(): Plugin {
  return {
    name: "diorama-licences",
    generateBundle(_, bundle) {
      const sources = Object.values(bundle).flatMap((file) =>
        file.type === "chunk" ? file.moduleIds : file.originalFileNames,
      );
      const packages = new Set(
        sources.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []),
      );
      const notices = [...packages].sort().map((name) => {
        const folder = fileURLToPath(new URL(`../../node_modules/${name}`, import.meta.url));
        const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
        if (!file) throw new Error(`the package ${name} has no licence file`);
        return `${name}\n\n${readFileSync(join(folder, file), "utf8")}`;
      });
      this.emitFile({ type: "asset", fileName: "licences.txt", source: notices.join("\n\n") });
    },
  };
}
