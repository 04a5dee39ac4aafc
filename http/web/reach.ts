import { serviceUrl } from "./api";
import { element } from "./dom";
import { distance, duration, money } from "./format";
import { feature } from "./overlays";
import type { Metric } from "./state";
import type { View } from "./view";

/** People think in minutes and kilometres; the server takes seconds and metres. */
export const limitUnits: Record<Metric, { label: string; factor: number; usual: string }> = {
  fastest: { label: "Minutes", factor: 60, usual: "2, 5, 10" },
  shortest: { label: "Kilometres", factor: 1000, usual: "1, 2, 5" },
  cheapest: { label: "Price", factor: 1, usual: "0.2, 0.5, 1" },
};
const colours = ["#12308f", "#1597b8", "#5cb85c", "#e0a21b", "#dd5f2b"];

export const reach: View<GeoJSON.FeatureCollection<GeoJSON.Geometry, { limit: number }>> = {
  hint: "Click the map, or press Enter on it, to see how far you get from there.",
  requests(state) {
    const { factor, usual } = limitUnits[state.metric];
    const words = (state.limits || usual).split(/[,;\s]+/).filter(Boolean);
    const limits = words.map((word) => (Number.isNaN(Number(word)) ? word : Number(word) * factor)).join();
    const options = { limits, reverse: String(state.reverse) };
    return state.places.slice(0, 1).map((place) => serviceUrl("isochrone", state, [place], options));
  },
  show([reply], { state, profile, overlays }) {
    const spell = { fastest: duration, shortest: distance, cheapest: (price: number) => money(price, profile.currency) };
    const zones = [...(reply?.features ?? [])]
      .sort((a, b) => a.properties.limit - b.properties.limit)
      .map(({ geometry, properties }, i) => ({ geometry, ...properties, colour: colours[i % colours.length] ?? "" }));
    overlays.show("reach", zones.map(({ geometry, colour }) => feature(geometry, { colour })).reverse());
    return zones.map(({ limit, colour }) => {
      const row = element("div", { className: "card" }, `Within ${spell[state.metric](limit)}`);
      row.style.setProperty("--colour", colour);
      return row;
    });
  },
};
