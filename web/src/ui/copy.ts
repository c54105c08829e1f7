import { messageOf } from "./text";
import type { Notice } from "./notice";

/** Puts text on the clipboard, and says how that went. `what` is prose. */
export async function copy(text: string, what: string): Promise<Notice> {
  try {
    await navigator.clipboard.writeText(text);
    return { text: `Copied ${what}.` };
  } catch (error) {
    return { text: `The browser did not allow copying: ${messageOf(error)}`, problem: true };
  }
}
