import type { Route } from "./api";
import { appendChild, element } from "./dom";
import { distance } from "./format";
import { type Overlays, point } from "./overlays";
import type { Place } from "./state";
import { metresBetween } from "./trip";

interface Sample {
  place: Place;
  along: number;
  height: number;
}

const [WIDTH, HEIGHT] = [1000, 100];
/** A flat route is to look flat. */
const LEAST_RANGE_METRES = 40;

function samplesOf({ legs }: Route): Sample[] {
  let along = 0;
  return legs.flatMap(({ geometry, annotation }) =>
    (annotation?.elevation ?? []).flatMap((height, i) => {
      along += annotation?.distance[i - 1] ?? 0;
      return height === null ? [] : [{ place: geometry.coordinates[i] as Place, along, height }];
    }),
  );
}

/** The heights along a route. Its cursor and a spot on the map follow the pointer on either, and the arrow keys. */
export class HeightProfile {
  readonly element: HTMLElement;
  private readonly reading = element("output");
  private readonly slider: HTMLInputElement;
  private readonly cursor: Element;

  /** Nothing for a route without heights. */
  static of(route: Route, overlays: Overlays): HeightProfile | undefined {
    const samples = samplesOf(route);
    return samples.length > 1 && route.distance > 0 ? new HeightProfile(samples, route.distance, overlays) : undefined;
  }

  private constructor(
    private readonly samples: Sample[],
    private readonly length: number,
    private readonly overlays: Overlays,
  ) {
    const low = samples.reduce((least, { height }) => Math.min(least, height), Infinity);
    const high = samples.reduce((most, { height }) => Math.max(most, height), -Infinity);
    const y = (height: number): number => 0.9 * HEIGHT * (1 - (0.95 * (height - low)) / Math.max(high - low, LEAST_RANGE_METRES));
    const xs = samples.map(({ along }) => ((WIDTH * along) / length).toFixed(1));
    const ridge = samples.map(({ height }, i) => `${xs[i]},${y(height).toFixed(1)}`).join(" ");

    const chart = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    chart.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    chart.setAttribute("preserveAspectRatio", "none");
    appendChild(chart, "polygon", { points: `${xs[0]},${HEIGHT} ${ridge} ${xs.at(-1)},${HEIGHT}` });
    appendChild(chart, "polyline", { points: ridge });
    this.cursor = appendChild(chart, "path");

    this.slider = element("input", { id: "heights", type: "range", max: "100", value: "0", ariaLabel: "Height along the route" });
    this.slider.oninput = this.slider.onfocus = () => this.pointAtShare(this.slider.valueAsNumber / 100);
    this.slider.onpointerdown = this.slider.onpointermove = ({ offsetX }) => this.pointAtShare(offsetX / this.slider.clientWidth);
    this.slider.onblur = () => overlays.show("highlight", []);
    // A finger leaves as soon as it lifts, which is when one looks at the map.
    this.slider.onpointerleave = ({ pointerType }) => pointerType === "touch" || overlays.show("highlight", []);
    const caption = element("figcaption", {}, `Lowest ${Math.round(low)} m, highest ${Math.round(high)} m`, this.reading);
    const axis = element("small", { className: "axis" }, ...[0, length / 2, length].map((along) => element("span", {}, distance(along))));
    this.element = element("figure", { className: "heights" }, caption, chart, this.slider, axis);
  }

  pointNear(place: Place): void {
    this.pointAtNearest((sample) => metresBetween(sample.place, place));
  }

  private pointAtShare(share: number): void {
    this.pointAtNearest(({ along }) => Math.abs(along - share * this.length));
  }

  private pointAtNearest(gap: (sample: Sample) => number): void {
    const { place, along, height } = this.samples.reduce((best, sample) => (gap(sample) < gap(best) ? sample : best));
    this.slider.ariaValueText = this.reading.value = `${Math.round(height)} m at ${distance(along)}`;
    this.cursor.setAttribute("d", `M${(WIDTH * along) / this.length} 0V${HEIGHT}`);
    this.overlays.show("highlight", [point(place)]);
  }
}
