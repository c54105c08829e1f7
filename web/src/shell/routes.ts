/** The page's addresses. All are in the fragment, which browsers never send. */
export type Route = { kind: "home" } | { kind: "example"; id: string } | { kind: "share"; payload: string };

export function routeOf(hash: string): Route {
  const [, kind, rest = ""] = /^#\/([a-z]+)\/?(.*)$/s.exec(hash) ?? [];
  switch (kind) {
    case "example":
      return { kind, id: rest };
    case "share":
      return { kind, payload: rest };
    default:
      return { kind: "home" };
  }
}

export function hrefOf(route: Route): string {
  const page = location.href.replace(/#.*/s, "");
  switch (route.kind) {
    case "example":
      return `${page}#/example/${route.id}`;
    case "share":
      return `${page}#/share/${route.payload}`;
    case "home":
      return page;
  }
}
