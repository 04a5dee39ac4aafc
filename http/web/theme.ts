import type { ExpressionSpecification as Expression, Map } from "maplibre-gl";

/** A colour of the map, by the system's theme. */
export const tone = (light: string, dark: string): Expression => ["case", ["==", ["global-state", "dark"], true], dark, light];

export const INK = tone("#1d2733", "#e8ecf2");
export const HALO = tone("#ffffffe6", "#14181ee6");

export function followTheme(map: Map): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): unknown => map.setGlobalStateProperty("dark", dark.matches);
  dark.addEventListener("change", apply);
  apply();
}
