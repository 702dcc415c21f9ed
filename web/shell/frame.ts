// What every page gets without asking: the styles, signing in and out, and a banner while the server
// is slow or out of reach.

import "./tokens.css";
import "./base.css";
import "./components.css";

import { connection } from "./connection";
import { h } from "./dom";
import { addAccountButton } from "./token";

const banner = h(
  "div",
  { class: "offline-banner", role: "alert" },
  "Diorama's server is out of reach. This page reconnects by itself when it is back.",
);
const waiting = h("div", { class: "slow-banner", role: "status" }, "Waiting for the server…");

connection.addEventListener("lost", () => document.body.append(banner));
connection.addEventListener("restored", () => banner.remove());
connection.addEventListener("slow", () => document.body.append(waiting));
connection.addEventListener("prompt", () => waiting.remove());

addAccountButton(document.querySelector(".site-header"));
