// What every page gets without asking: the styles, signing in and out, and a banner while the server
// is out of reach.

import "./tokens.css";
import "./base.css";
import "./components.css";

import { connection } from "./connection";
import { h } from "./dom";
import { addAccountButton } from "./token";

const banner = h(
  "div",
  { class: "offline-banner", role: "alert" },
  "Diorama's server is out of reach. Check that ",
  h("code", {}, "diorama serve"),
  " is running; this page reconnects by itself.",
);

connection.addEventListener("lost", () => document.body.append(banner));
connection.addEventListener("restored", () => banner.remove());

addAccountButton(document.querySelector(".site-header"));
