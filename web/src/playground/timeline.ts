import { html, nothing, type TemplateResult } from "lit";
import type { Location } from "../engine/wasm";
import "../timeline/timeline";
import type { Desk, Line } from "./desk";

/** The timeline, tied to the editor and to the date that is simulated. */
export function timelineOf(desk: Desk, highlight: Line | undefined, terse: boolean): TemplateResult | typeof nothing {
  const { drawn, stale } = desk.session;
  if (!drawn) return nothing;
  return html`<pinsight-timeline
    .analysis=${drawn.analysis}
    .stale=${stale}
    .terse=${terse}
    .highlight=${highlight}
    .asOf=${desk.workspace.options.as_of ?? undefined}
    @pinsight-hover=${({ detail }: CustomEvent<Location | undefined>) => desk.point(detail)}
    @pinsight-reveal=${({ detail }: CustomEvent<Location>) => desk.reveal(detail)}
    @pinsight-as-of=${({ detail }: CustomEvent<string | undefined>) => desk.setOptions({ as_of: detail ?? null })}
  ></pinsight-timeline>`;
}
