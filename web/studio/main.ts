// The studio: a welcome until the address names a room, and then the workspace.

import { fill, main } from "../shell/dom";
import { toast } from "../shell/states";
import { originOf, readAddress } from "./address";
import { vocabulary } from "./vocabulary";
import { welcome } from "./welcome";
import { Workspace } from "./workspace";

let workspace: Workspace | undefined;

function enter(): Workspace {
  workspace ??= new Workspace();
  if (!workspace.element.isConnected) fill(main(), workspace.element);
  return workspace;
}

const first = welcome(
  (prompt) => enter().furnish(originOf({ prompt })),
  (file) => enter().openFile(file),
);

function follow(): void {
  const { damaged, ...address } = readAddress(location);
  if (damaged) toast("The address's edits are cut short or damaged, and are left out.", "error");
  if (address.origin.prompt || address.origin.scene) {
    enter().open(address);
    return;
  }
  workspace?.leave();
  fill(main(), first.element);
  first.input.focus();
  // Now, so that a server that wants a token asks for it before the user types.
  void vocabulary();
}

addEventListener("popstate", follow);
follow();
