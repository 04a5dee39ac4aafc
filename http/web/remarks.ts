/** What the page has to say about a field, in its own words. */
import type { Snap } from "./api";
import { all, element } from "./dom";
import { distance } from "./format";
import { Outage, Refusal } from "./server";
import type { State } from "./state";
import type { PlacedStop, Stop } from "./trip";

export interface Remark {
  /** The id of the field beside which it stands. An error is on the map's banner too. */
  field?: string;
  text: string;
  isError?: boolean;
}

export const placeFieldId = (index: number): string => `place-${index}`;

/** Makes the line on which remarks about `field` appear. */
export function remarkLine(field: HTMLElement): HTMLElement {
  field.setAttribute("aria-describedby", `${field.id}-remark`);
  return element("small", { id: `${field.id}-remark`, className: "remark" });
}

export function showRemarks(remarks: Remark[]): void {
  for (const line of all(".remark")) {
    const field = document.getElementById(line.id.replace(/-remark$/, ""));
    const own = remarks.filter((remark) => remark.field === field?.id);
    const isWrong = own.some(({ isError }) => isError);
    line.textContent = own.map(({ text }) => text).join(" ");
    line.classList.toggle("wrong", isWrong);
    if (isWrong && field?.getAttribute("aria-invalid") !== "true") line.closest("details")?.setAttribute("open", "");
    field?.setAttribute("aria-invalid", String(isWrong));
  }
}

export function unknownPlaces(stops: Stop[], canSearch: boolean): Remark[] {
  const advice = canSearch ? "No place of this name is on the map." : "This map has no names. Click it, or type longitude, latitude.";
  return stops.flatMap(({ index, role, name, place, isSought }) =>
    name && !place && !isSought ? [{ field: placeFieldId(index), text: `${role}: ${advice}`, isError: true }] : [],
  );
}

/** What was planned, and that a mode cannot use. */
export function unusedParts({ mode, waypoints, clock }: State): Remark[] {
  const hasVias = waypoints.slice(1, -1).some(({ place }) => place);
  const parts = [hasVias && (mode === "compare" || mode === "transit") && "the stops on the way", clock && mode === "compare" && "the time"].filter(Boolean);
  return parts.length > 0 ? [{ field: placeFieldId(waypoints.length - 1), text: `This leaves out ${parts.join(" and ")}, which Plan keeps.` }] : [];
}

/** Nearer than this, a place is simply beside its road. */
export const FAR_METRES = 150;

export function farPlaces(stops: PlacedStop[], snaps: Snap[], isWalked: boolean): Remark[] {
  return stops.flatMap(({ index }, i) => {
    const metres = snaps[i]?.distance ?? 0;
    const text = `The nearest road that may be used is ${distance(metres)} away. The dashed line to it is ${isWalked ? "counted as a walk" : "not counted"}.`;
    return metres > FAR_METRES ? [{ field: placeFieldId(index), text }] : [];
  });
}

/** `stops` are those that the request named. */
export function explain(error: Error, stops: PlacedStop[]): Remark {
  if (error instanceof Outage) return { text: `${error.message} Trying again…`, isError: true };
  const code = error instanceof Refusal ? error.code : "";
  const [, coordinate, cause] = /coordinate (\d+)(:)?/.exec(error.message) ?? [];
  const stop = stops[Number(coordinate)];
  if (code === "NoSegment" && stop) {
    const text = cause ? "The options allow no road near here." : "The map has no road near here.";
    return { field: placeFieldId(stop.index), text: `${stop.role}: ${text}`, isError: true };
  }
  const stopless = stops.at(error.message.endsWith("start") ? 0 : -1);
  if (code === "NoRoute" && error.message.startsWith("No stop") && stopless) {
    return { field: placeFieldId(stopless.index), text: `${stopless.role}: No stop is near enough.`, isError: true };
  }
  const texts: Record<string, string> = {
    NoRoute: "No way joins these places, with this vehicle, time and options.",
    TooBig: "This is more than the server allows. Try fewer places, fewer areas or smaller limits.",
  };
  return { text: texts[code] ?? `The server refused: ${error.message}`, isError: true };
}
