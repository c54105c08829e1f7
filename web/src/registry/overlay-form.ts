import type { TemplateResult } from "lit";
import type { Desk } from "../playground/desk";
import type { Overlay } from "../workspace/workspace";
import { field, textArea, type Dialog } from "./fields";
import { setOverlay, tried } from "./questions";

const EXAMPLE = '{ "providers": { "hashicorp/aws": { "publish": ["7.0.0"], "withdraw": ["6.2.0"] } } }';

/** All the changes as JSON, to copy into a lesson or an embed, or to paste from one. */
export class OverlayForm implements Dialog {
  readonly title = "Changes as JSON";
  readonly action = "Apply";
  fault?: { message: string };
  private text: string;

  constructor(private readonly desk: Desk) {
    const { overlay } = desk.workspace;
    this.text = overlay ? JSON.stringify(overlay, null, 2) : "";
  }

  submit(): void {
    const text = this.text.trim() || "{}";
    const message = tried((project) => project.setOverlay(text));
    this.fault = message ? { message } : undefined;
    if (!message) setOverlay(this.desk, JSON.parse(text) as Overlay, "Applied the overlay.");
  }

  render(): TemplateResult {
    const control = textArea("overlay", this.text, EXAMPLE, Boolean(this.fault), (event) => {
      this.text = (event.target as HTMLTextAreaElement).value;
      this.fault = undefined;
    });
    return field(
      "overlay",
      "Overlay",
      control,
      this.fault?.message,
      "This is what a share link, an embed or a lesson carries.",
    );
  }
}
