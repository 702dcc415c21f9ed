// Each folder of web/ that has an index.html is a page, served at /FOLDER/. With
// <meta name="navigation" content="ORDER"> it is in the navigation, under its <title>.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { HtmlTagDescriptor, Plugin } from "vite";

const HOME = "studio";

export interface Page {
  folder: string;
  file: string;
  title: string;
  order: number | undefined;
}

export function findPages(root: string): Page[] {
  return readdirSync(root)
    .map((folder) => ({ folder, file: join(root, folder, "index.html") }))
    .filter(({ file }) => existsSync(file))
    .map(({ folder, file }) => {
      const html = readFileSync(file, "utf8");
      const title = /<title>(.+?)<\/title>/.exec(html)?.[1];
      if (title === undefined) throw new Error(`${file} needs a <title>`);
      const order = /<meta name="navigation" content="(\d+)"/.exec(html)?.[1];
      return { folder, file, title, order: order === undefined ? undefined : Number(order) };
    });
}

function navigation(pages: Page[], current: string): string {
  const links = pages
    .filter((page) => page.order !== undefined)
    .sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
    .map(({ folder, title }) => {
      const here = folder === current ? ' aria-current="page"' : "";
      return `<a href="${folder === HOME ? "/" : `/${folder}/`}"${here}>${title}</a>`;
    });
  return `<a class="brand" href="/"><img src="/shell/mark.svg" alt=""><span>Diorama</span></a>
    <nav aria-label="Pages">${links.join("")}</nav>`;
}

function head(tag: string, attrs: Record<string, string>): HtmlTagDescriptor {
  return { tag, attrs, injectTo: "head-prepend" };
}

/** Gives every page the same head, styles and navigation. */
export function sharedFrame(pages: Page[]): Plugin {
  return {
    name: "diorama-shared-frame",
    transformIndexHtml: {
      order: "pre",
      handler: (html, { filename }) => ({
        html: html.replace("</title>", " · Diorama</title>"),
        tags: [
          head("meta", { charset: "utf-8" }),
          head("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
          head("link", { rel: "icon", href: "/shell/mark.svg" }),
          head("script", { type: "module", src: "/shell/frame.ts" }),
          {
            tag: "header",
            attrs: { class: "site-header" },
            children: navigation(pages, basename(dirname(filename))),
            injectTo: "body-prepend",
          },
          {
            tag: "noscript",
            children: "Diorama's pages need JavaScript. Turn it on, or use the diorama command.",
            injectTo: "body",
          },
        ],
      }),
    },
  };
}
