import { mirrorsPanel } from "../mirrors/panel";
import { registryPanel } from "../registry/hooks";
import { consolePanel } from "./console";
import { findingsPanel } from "./findings";
import { lockPanel } from "./lock";
import { modulesPanel } from "./modules";
import type { Panel } from "./panel";
import { upgradePanel } from "./upgrade";

/** In the order of their tabs. */
export const PANELS: Panel[] = [
  findingsPanel,
  upgradePanel,
  consolePanel,
  lockPanel,
  modulesPanel,
  mirrorsPanel,
  registryPanel,
];
