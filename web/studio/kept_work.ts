// Every room that was edited or opened from a file, kept in the browser until its owner forgets it.

import type { Scene } from "@proto/scene";

import { type Change, isAskedFor, type Origin } from "./address";

/** What the list of recent work shows. */
export interface Summary {
  id: string;
  /** Another at each save, by which a tab notices that some other tab has saved since. */
  stamp: string;
  name: string;
  /** How many of the edits are made, and not undone. */
  made: number;
  savedMs: number;
}

/** The room is made anew from `origin`, and then gets those earlier edits that still apply. */
export interface Redirection {
  origin: Origin;
  edits: Change[];
}

export type Step = Change | Redirection;

export interface Work extends Summary {
  /** Before any step. */
  origin: Origin;
  edits: Step[];
  /** Before the edits, and after those that are made. So it opens whatever the server has by then. */
  first: Scene;
  scene: Scene;
}

const STORES = ["summaries", "works"];

/** What the browser has not taken, by id. It lasts as long as the page. */
const unsaved = new Map<string, Work>();

export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

/** Runs `act` as one transaction, and waits until that is written. */
async function transact<T>(
  mode: IDBTransactionMode,
  act: (summaries: IDBObjectStore, works: IDBObjectStore) => Promise<T>,
): Promise<T> {
  const opening = indexedDB.open("diorama.studio", 1);
  opening.onupgradeneeded = () =>
    STORES.forEach((name) => opening.result.createObjectStore(name, { keyPath: "id" }));
  const database = await resultOf(opening);
  const transaction = database.transaction(STORES, mode);
  database.close();
  const written = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("nothing was stored"));
  });
  const acted = act(transaction.objectStore("summaries"), transaction.objectStore("works"));
  return (await Promise.all([acted, written]))[0];
}

/**
 * Saves `work`, and gives it a new stamp. If another tab has changed it meanwhile, it gets a new id
 * too, so both are kept. False if the browser's storage is full or shut.
 */
export async function keepWork(work: Work): Promise<boolean> {
  const { id: oldId, stamp: oldStamp, name, made, savedMs } = work;
  unsaved.set(oldId, work);
  try {
    const summary = await transact("readwrite", async (summaries, works) => {
      const stored = await resultOf(summaries.get(oldId) as IDBRequest<Summary | undefined>);
      const id = stored && stored.stamp !== oldStamp ? newId() : oldId;
      const next: Summary = { id, stamp: newId(), name, made, savedMs };
      works.put({ ...work, ...next });
      summaries.put(next);
      return next;
    });
    unsaved.delete(oldId);
    Object.assign(work, summary);
    return true;
  } catch {
    return false;
  }
}

export async function readWork(id: string): Promise<Work | undefined> {
  const read = (_: IDBObjectStore, works: IDBObjectStore) =>
    resultOf(works.get(id) as IDBRequest<Work | undefined>);
  return unsaved.get(id) ?? transact("readonly", read).catch(() => undefined);
}

/** The newest first. */
export async function listWork(): Promise<Summary[]> {
  const stored = await transact("readonly", (summaries) =>
    resultOf(summaries.getAll() as IDBRequest<Summary[]>),
  ).catch(() => []);
  return [...stored.filter(({ id }) => !unsaved.has(id)), ...unsaved.values()].sort(
    (a, b) => b.savedMs - a.savedMs,
  );
}

export async function forgetWork(id: string): Promise<void> {
  unsaved.delete(id);
  await transact("readwrite", (...stores) =>
    Promise.all(stores.map((store) => resultOf(store.delete(id)))),
  );
}

addEventListener("beforeunload", (event) => {
  // The browser's history holds the edits of all but a file.
  const isAtStake = ({ origin, edits }: Work) => !isAskedFor(origin) && edits.length > 0;
  if ([...unsaved.values()].some(isAtStake)) event.preventDefault();
});
