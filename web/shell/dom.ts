// Builds elements. A string child is always a text node, so users' text can never become markup.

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

function nodes(child: Child): (Node | string)[] {
  if (child === false || child === null || child === undefined) return [];
  if (child instanceof Node) return [child];
  return typeof child === "object" ? child.flatMap(nodes) : [String(child)];
}

function build<E extends HTMLElement | SVGElement>(
  element: E,
  { style = {}, ...attributes }: Attributes,
  children: Child,
): E {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, String(value));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      if (typeof value === "function") element.addEventListener(name.slice(2), value as () => void);
    } else if (typeof value === "string" || typeof value === "number") {
      element.setAttribute(name, String(value));
    } else if (typeof value === "boolean" && name.startsWith("aria-")) {
      element.setAttribute(name, String(value));
    } else if (value === true) {
      element.setAttribute(name, "");
    }
  }
  element.append(...nodes(children));
  return element;
}

/** `h("button", { class: "primary", onclick: save }, "Save ", name)` */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), attributes, children);
}

/** The same for SVG. */
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces what `parent` holds. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...nodes(children));
}

/** The page's <main>. */
export function main(): HTMLElement {
  const element = document.querySelector("main");
  if (!element) throw new Error("the page has no <main>");
  return element;
}
