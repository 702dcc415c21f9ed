// What a page shows when it has nothing else to show. Each says what to do next.

import { ApiError, Code, isAbort } from "./api";
import { connection } from "./connection";
import { type Child, h } from "./dom";
import { signIn } from "./token";
import { capitalised } from "./words";

const TOAST_MS = 6000;

export function emptyState(title: string, ...advice: Child[]): HTMLElement {
  return h("div", { class: "state" }, h("h2", {}, title), h("div", { class: "advice" }, advice));
}

export function loadingState(doing: string): HTMLElement {
  return h("div", { class: "state", role: "status" }, h("span", { class: "spinner" }), doing);
}

/** The error's message as a sentence. */
export function describe(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
}

function titleOf(error: unknown): string {
  if (!(error instanceof ApiError)) return "Something went wrong";
  if (error.offline) return "No connection";
  const titles: Record<number, string> = {
    [Code.invalidArgument]: "That cannot be done",
    [Code.deadlineExceeded]: "No answer",
    [Code.notFound]: "Nothing found",
    [Code.permissionDenied]: "Not allowed",
    [Code.resourceExhausted]: "The server is busy",
    [Code.unauthenticated]: "A token is needed",
    [Code.unavailable]: "The server is not ready",
  };
  return titles[error.code] ?? "Something went wrong";
}

function retryButton(error: unknown, retry: () => unknown): HTMLElement {
  const code = error instanceof ApiError ? error.code : undefined;
  if (code !== Code.unauthenticated && code !== Code.permissionDenied) {
    return h("button", { onclick: () => retry() }, "Try again");
  }
  const label = code === Code.unauthenticated ? "Enter a token" : "Use another token";
  return h("button", { onclick: async () => (await signIn()) && retry() }, label);
}

/** With `retry`, it has a button, and tries again by itself when a lost connection returns. */
export function errorState(error: unknown, retry?: () => unknown): HTMLElement {
  const state = h(
    "div",
    { class: "state error", role: "alert" },
    h("h2", {}, titleOf(error)),
    h("div", { class: "advice" }, describe(error)),
    retry && retryButton(error, retry),
  );
  if (retry && connection.isLost) {
    connection.addEventListener("restored", () => void (state.isConnected && retry()), {
      once: true,
    });
  }
  return state;
}

/** A message that goes by itself, in place of the one before. */
export function toast(message: string, tone: "info" | "error" = "info"): void {
  document.querySelector(".toast")?.remove();
  const role = tone === "error" ? "alert" : "status";
  const element = h("div", { class: `toast ${tone}`, role }, message);
  document.body.append(element);
  window.setTimeout(() => element.remove(), TOAST_MS);
}

/** For an action whose failure leaves the page usable: `save().catch(toastError)`. */
export function toastError(error: unknown): void {
  if (!isAbort(error)) toast(describe(error), "error");
}
