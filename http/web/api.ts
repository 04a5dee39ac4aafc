import { type Place, type State, type WishName, queryString, requestOptions } from "./state";

export interface Profile extends Record<WishName, number> {
  name: string;
  bounds?: [number, number, number, number];
  currency: string;
}

export function serviceUrl(service: string, state: State, places: Place[], options: Record<string, string>): URL {
  const query = queryString({ ...requestOptions(state), ...options });
  return new URL(`${service}/v1/${encodeURIComponent(state.profile)}/${places.join(";")}?${query}`, location.href);
}

/** Rejects with an error whose message can be shown. */
export async function ask<Reply>(url: URL): Promise<Reply> {
  const response = await fetch(url).catch(() => Promise.reject(new Error("The server cannot be reached.")));
  const reply = await response.json().catch(() => ({ message: `The server answered with status ${response.status}.` }));
  if (reply.code !== "Ok") throw new Error(reply.message);
  return reply;
}

export function curlLine(url: URL): string {
  return `curl '${url.href.replaceAll("'", "%27")}'`;
}
