import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { prose } from "../ui/text";

/** A form in a dialog. The panel renders it again after each input. */
export interface Dialog {
  readonly title: string;
  /** The label of its main button. */
  readonly action: string;
  /** Set while what was submitted is refused. */
  readonly fault?: { message: string };
  render(): TemplateResult;
  submit(): void;
}

/** `control` has the id `name`, and is described by `name-note`. */
export function field(name: string, label: string, control: TemplateResult, fault?: string, hint = ""): TemplateResult {
  return html`<div class="field">
    <label for=${name}>${label}</label>${control}
    <div id="${name}-note">
      ${fault ? html`<p class="fault" role="alert">${prose(fault)}</p>` : nothing}
      ${hint ? html`<p class="muted">${prose(hint)}</p>` : nothing}
    </div>
  </div>`;
}

export function textArea(
  name: string,
  value: string,
  example: string,
  invalid: boolean,
  typed: (event: Event) => void,
): TemplateResult {
  return html`<textarea
    id=${name}
    autofocus
    rows="9"
    wrap="off"
    placeholder=${example}
    autocapitalize="off"
    spellcheck="false"
    aria-invalid=${invalid ? "true" : nothing}
    aria-describedby="${name}-note"
    .value=${live(value)}
    @input=${typed}
  ></textarea>`;
}

export function choice<T extends string>(
  label: string,
  options: Partial<Record<T, string>>,
  chosen: T,
  choose: (value: T) => void,
): TemplateResult {
  const option = (value: T): TemplateResult =>
    html`<label><input type="radio" name=${label} .checked=${live(value === chosen)} @input=${() => choose(value)} />${options[value]}</label>`;
  return html`<div class="segments" role="radiogroup" aria-label=${label}>${(Object.keys(options) as T[]).map(option)}</div>`;
}
