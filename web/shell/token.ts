// Signing in to a server that asks for a token. The server keeps the token in a cookie that no
// script can read, so all tabs share it.

import { field, form, openDialog } from "./controls";
import { h } from "./dom";

/** Whether to offer "Sign out". */
const SIGNED_IN = "diorama.signed-in";
const PATIENCE_MS = 20_000;

let asking: Promise<boolean> | undefined;
let hasDeclined = false;
let account: HTMLButtonElement | undefined;

/** Goes up with each sign-in, so a call that was refused before one knows to try again. */
export let signIns = 0;

const isSignedIn = (): boolean => localStorage.getItem(SIGNED_IN) !== null;

/** It is hidden on a server that has never asked for a token. */
export function addAccountButton(parent: Element | null): void {
  const onclick = async (): Promise<void> => {
    if (await (isSignedIn() ? signOut() : signIn())) location.reload();
  };
  parent?.append((account = h("button", { class: "quiet account", onclick })));
  showAccount();
}

function showAccount(): void {
  if (!account) return;
  account.textContent = isSignedIn() ? "Sign out" : "Sign in";
  account.hidden = !isSignedIn() && !hasDeclined;
}

/** Nothing if no answer comes. */
function postTo(path: string, headers: HeadersInit = {}): Promise<Response | undefined> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return fetch(path, { method: "POST", headers, signal }).catch(() => undefined);
}

async function signOut(): Promise<boolean> {
  const answer = await postTo("/v1/sign-out");
  if (answer?.ok) localStorage.removeItem(SIGNED_IN);
  return answer?.ok ?? false;
}

/** What is wrong, if the server does not take it. */
async function offer(token: string): Promise<string | undefined> {
  const headers = { Authorization: `Bearer ${token}` };
  const answer = await postTo("/v1/sign-in", headers);
  if (!answer) return "The server is out of reach. Try again.";
  if (answer.status === 401) return "The server does not know that token. Enter another.";
  return answer.ok ? undefined : `The server answered ${answer.status}. Try again.`;
}

/** Asks for a token until the server takes one, or the user gives up. Callers share one dialog. */
export function signIn(): Promise<boolean> {
  asking ??= new Promise((resolve) => {
    const input = h("input", {
      type: "password",
      required: true,
      pattern: "\\s*[!-~]+\\s*",
      autocomplete: "current-password",
    });
    const problem = h("p", { class: "bad", role: "alert" });
    let isTaken = false;
    const submit = async (): Promise<void> => {
      const wrong = await offer(input.value.trim());
      problem.textContent = wrong ?? "";
      isTaken = wrong === undefined;
      if (isTaken) dialog.close();
      else input.select();
    };
    const dialog = openDialog(
      "This server needs a token",
      "small",
      h("p", { class: "muted" }, "Ask whoever runs it for one. This browser keeps it 12 hours."),
      form(
        { class: "stack" },
        submit,
        field("Token", input),
        problem,
        h("button", { class: "primary" }, "Continue"),
      ),
    );
    dialog.addEventListener("close", () => {
      asking = undefined;
      hasDeclined = !isTaken;
      if (isTaken) {
        signIns++;
        localStorage.setItem(SIGNED_IN, "yes");
      }
      showAccount();
      resolve(isTaken);
    });
    input.focus();
  });
  return asking;
}

/** For a call that was refused for want of a token. A user who has declined is not asked again. */
export function signInAfterRefusal(): Promise<boolean> {
  localStorage.removeItem(SIGNED_IN);
  showAccount();
  return hasDeclined ? Promise.resolve(false) : signIn();
}
