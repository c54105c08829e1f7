import sans from "@fontsource-variable/instrument-sans/files/instrument-sans-latin-wght-normal.woff2";
import mono from "@fontsource/ibm-plex-mono/files/ibm-plex-mono-latin-400-normal.woff2";

// What the first answer must not wait for.

export function loadFonts(): void {
  document.fonts.add(new FontFace("Instrument Sans", `url(${sans})`, { weight: "400 700", display: "swap" }));
  document.fonts.add(new FontFace("IBM Plex Mono", `url(${mono})`, { display: "swap" }));
}

export function keepForOffline(): void {
  if (import.meta.env.PROD && "serviceWorker" in navigator) {
    navigator.serviceWorker
      .register("./sw.js")
      .catch((error: unknown) => console.warn("Pinsight will not work offline.", error));
  }
}
