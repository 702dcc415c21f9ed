// The studio: a welcome until the address names a room, and then the workspace.

import { ignoreDoubleClicks } from "../shell/controls";
import { fill, main } from "../shell/dom";
import { toast } from "../shell/states";
import { isOfAFile, originOf, readAddress, urlOfWork } from "./address";
import { recentWork } from "./recent_work";
import { vocabulary } from "./vocabulary";
import { welcome } from "./welcome";
import { Workspace } from "./workspace";

let workspace: Workspace | undefined;

function enter(): Workspace {
  workspace ??= new Workspace();
  if (!workspace.element.isConnected) fill(main(), workspace.element);
  return workspace;
}

const recent = recentWork((id) => {
  history.pushState(null, "", urlOfWork(id));
  follow();
});
const first = welcome(
  (prompt) => enter().furnish(originOf({ prompt })),
  (file) => enter().openFile(file),
  recent.element,
);

function follow(): void {
  const { damaged, ...address } = readAddress(location);
  if (damaged)
    toast("The address is cut short or damaged, so its edits or its plan are left out.", "error");
  if (!isOfAFile(address.origin) || address.work) {
    enter().open(address);
    return;
  }
  workspace?.leave();
  fill(main(), first.element);
  first.input.focus();
  void recent.refresh();
  // Now, so that a server that wants a token asks for it before the user types.
  void vocabulary();
}

ignoreDoubleClicks();
addEventListener("popstate", follow);
follow();
