import { download, downloadFiles } from "../export/download";
import { markdown } from "../export/markdown";
import type { Playground } from "../playground/playground";
import { codeList, count } from "../ui/text";
import { redacted } from "../workspace/redact";

// Each of these returns what to tell the person.

export async function copyMarkdown(playground: Playground): Promise<string> {
  const { workspace, paths } = redacted(playground.workspace);
  await navigator.clipboard.writeText(markdown(workspace));
  return `Copied as Markdown.${paths.length > 0 ? ` The credentials in ${codeList(paths)} were left out.` : ""}`;
}

export function saveTimeline(playground: Playground): string {
  const svg = playground.svg();
  if (!svg) throw new Error("there is no timeline yet.");
  download("pinsight-timeline.svg", svg, "image/svg+xml");
  return "Downloaded the timeline.";
}

export function saveFiles({ workspace }: Playground): string {
  downloadFiles(workspace.files);
  return `Downloaded ${count(workspace.files.length, "file")}.`;
}
