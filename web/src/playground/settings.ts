import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { CliChoice, Command, Options } from "../engine/wasm";
import { icon } from "../ui/icons";
import type { Desk } from "./desk";

const PLATFORMS = [
  "linux_amd64",
  "linux_arm64",
  "darwin_arm64",
  "darwin_amd64",
  "windows_amd64",
  "windows_arm64",
  "freebsd_amd64",
];

const COMMANDS: { label: string; command: Command; upgrade: boolean }[] = [
  { label: "init", command: "init", upgrade: false },
  { label: "init -upgrade", command: "init", upgrade: true },
  { label: "get", command: "get", upgrade: false },
  { label: "get -update", command: "get", upgrade: true },
];

/** The command line, with its subcommand and flags as switches. */
export function commandBar(desk: Desk): TemplateResult {
  const { command = "init", upgrade = false, lockfile_readonly = false } = desk.workspace.options;
  const choices = COMMANDS.map(({ label, ...choice }) => {
    const chosen = choice.command === command && choice.upgrade === upgrade;
    return html`<label>
      <input type="radio" name="command" .checked=${live(chosen)} @change=${() => desk.setOptions(choice)} />${label}
    </label>`;
  });
  return html`<div class="command bar">
    <span class="prompt">${chosenCli(desk).cli?.binary ?? "terraform"}</span>
    <div class="segments" role="radiogroup" aria-label="Command">${choices}</div>
    <label class="flag">
      <input
        type="checkbox"
        .checked=${live(lockfile_readonly)}
        ?disabled=${command !== "init"}
        @change=${() => desk.setOptions({ lockfile_readonly: !lockfile_readonly })}
      />-lockfile=readonly
    </label>
  </div>`;
}

/** Which CLI runs, on what, and in which folder. */
export function machineBar(desk: Desk): TemplateResult {
  const { clis, settled } = desk.session;
  const { cli, release } = chosenCli(desk);
  if (!cli) return html`<div class="machine bar"></div>`;
  const { platform = "", root = "" } = effectiveOptions(desk);
  const roots = [...new Set([...(settled?.roots ?? []), root])];
  const tool = (id: string): void => desk.setOptions({ cli: id });
  return html`<div class="machine bar">
    ${picker(
      "CLI",
      cli.id,
      clis.map(({ id }) => id),
      tool,
      (id) => clis.find((other) => other.id === id)?.name ?? id,
    )}
    ${guard([cli, release], () => picker("Release", release, cli.releases, (chosen) => tool(`${cli.id}@${chosen}`)))}
    <span class="phrase"><span class="muted">on</span>${picker("Platform", platform, PLATFORMS, (platform) => desk.setOptions({ platform }))}</span>
    ${
      roots.length > 1
        ? html`<span class="phrase"><span class="muted">in</span>${picker(
            "Root module",
            root,
            roots,
            (root) => desk.setOptions({ root }),
            (root) => `./${root}`,
          )}</span>`
        : nothing
    }
  </div>`;
}

/** The report has the options with their defaults filled in. */
function effectiveOptions({ session, workspace }: Desk): Options {
  return session.report?.options ?? { ...session.drawn?.report.options, ...workspace.options };
}

function chosenCli(desk: Desk): { cli?: CliChoice; release: string } {
  const { clis } = desk.session;
  const [id, release] = String(effectiveOptions(desk).cli).split("@");
  const cli = clis.find((choice) => choice.id === id) ?? clis[0];
  return { cli, release: release ?? cli?.verified ?? "" };
}

function picker(
  label: string,
  value: string,
  values: string[],
  choose: (value: string) => void,
  name = (value: string) => value,
): TemplateResult {
  const all = values.includes(value) ? values : [value, ...values];
  return html`<span class="picker"><select aria-label=${label} @change=${(event: Event) => choose((event.target as HTMLSelectElement).value)}>
    ${all.map((item) => html`<option value=${item} .selected=${live(item === value)}>${name(item)}</option>`)}
  </select>${icon("down")}</span>`;
}
