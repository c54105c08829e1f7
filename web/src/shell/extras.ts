import sans from "@fontsource-variable/instrument-sans/files/instrument-sans-latin-wght-normal.woff2";
import mono from "@fontsource/ibm-plex-mono/files/ibm-plex-mono-latin-400-normal.woff2";

/** Fetches what the first answer must not wait for: the fonts, and a copy of the site for use offline. */
export function loadExtras(): void {
  document.fonts.add(new FontFace("Instrument Sans", `url(${sans})`, { weight: "400 700", display: "swap" }));
  document.fonts.add(new FontFace("IBM Plex Mono", `url(${mono})`, { display: "swap" }));
  if (import.meta.env.PROD && "serviceWorker" in navigator) {
    navigator.serviceWorker
      .register("./sw.js")
      .catch((error: unknown) => console.warn("Pinsight will not work offline.", error));
  }
}
