// What the catalog shows is in its address, so that Back and a reload return to it:
//   /catalog/#batch=…&words=tavern&show=Failed&page=2

type Field = "batch" | "words" | "show" | "page";

const fields = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

export const asked = (name: Field): string => fields().get(name) ?? "";

export const addressOf = (batch: string): string => `#${new URLSearchParams({ batch }).toString()}`;

/** Changes some fields. An empty one is left out. */
export function note(
  changes: Partial<Record<Field, string>>,
  how: "pushState" | "replaceState" = "replaceState",
): void {
  const all = Object.entries({ ...Object.fromEntries(fields()), ...changes });
  history[how](null, "", `#${new URLSearchParams(all.filter(([, value]) => value)).toString()}`);
}
