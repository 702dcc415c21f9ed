// Builds elements. A string child is always a text node, so users' text can never become markup.

import { createElement, Fragment } from "dom-chef";

export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Listeners = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (
    event: HTMLElementEventMap[Type],
  ) => unknown;
};

/**
 * Attributes by their HTML names, and listeners as `onclick`. `true` sets an empty attribute, and
 * `false` or `undefined` none. `style` is an object of CSS properties, as the page's
 * Content-Security-Policy forbids the attribute.
 */
export type Attributes = Listeners & {
  style?: Record<string, string | number>;
  [name: string]: unknown;
};

/** dom-chef would drop an ARIA state that is false, and write a class that is. */
function build(tag: string | typeof Fragment, attributes: Attributes, children: Child[]): Node {
  const stated = Object.entries(attributes)
    .map(([name, value]) => [name, name.startsWith("aria-") ? value?.toString() : value] as const)
    .filter(([, value]) => value !== false && value !== undefined);
  return createElement(tag, Object.fromEntries(stated), children as never);
}

/** `h("button", { class: "primary", onclick: save }, "Save ", name)` */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(tag, attributes, children) as HTMLElementTagNameMap[Tag];
}

/** The same for SVG. */
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return build(tag, attributes, children) as SVGElementTagNameMap[Tag];
}

/** Replaces what `parent` holds. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(build(Fragment, {}, children));
}

/** The page's <main>. */
export function main(): HTMLElement {
  const element = document.querySelector("main");
  if (!element) throw new Error("the page has no <main>");
  return element;
}
