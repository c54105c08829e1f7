import { html } from "lit";
import type { Panel } from "../panels/panel";
import type { Desk } from "../playground/desk";
import { join } from "../workspace/paths";
import { textOf, withFiles } from "../workspace/workspace";

const STARTER = `provider_installation {
  filesystem_mirror {
    path = "/usr/share/terraform/providers"
  }
}
`;

export const mirrorsPanel: Panel = {
  id: "mirrors",
  label: "Mirrors",
  applies: ({ installation }) => installation !== null,
  render(desk, { installation }) {
    void import("./mirrors");
    return html`<pinsight-mirrors
      .desk=${desk}
      .workspace=${desk.workspace}
      .installation=${installation}
    ></pinsight-mirrors>`;
  },
};

/** Opens the `.terraformrc`, and starts one if there is none. */
export function addMirror(desk: Desk): void {
  const path = desk.session.report?.installation?.file ?? join(desk.workspace.options.root, ".terraformrc");
  const text = textOf(desk.workspace, path) ?? STARTER;
  desk.change({ workspace: withFiles(desk.workspace, [{ path, text }]), open: path });
  desk.showPanel("mirrors");
}
