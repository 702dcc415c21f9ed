// /plots/ lists the topics, #tell=ID takes an account of one, and #edit=ID is its operator's desk.

import { type Child, fill, main } from "../shell/dom";
import { errorState, loadingState } from "../shell/states";
import { desk } from "./desk";
import { accountForm, topicList } from "./topics";

let drawings = 0;

function page(): Promise<Child> {
  const address = new URLSearchParams(location.hash.slice(1));
  const [tell, edit] = [address.get("tell"), address.get("edit")];
  return edit ? desk(edit) : tell ? accountForm(tell) : topicList();
}

async function draw(): Promise<void> {
  const drawing = ++drawings;
  fill(main(), loadingState("Reading the accounts"));
  const content = await page().catch((error) => errorState(error, draw));
  if (drawing === drawings) fill(main(), content);
}

addEventListener("hashchange", () => void draw());
void draw();
