import type { Profile } from "./api";
import type { Overlays } from "./overlays";
import type { State, Update } from "./state";

export interface Stage {
  state: State;
  profile: Profile;
  overlays: Overlays;
  update: Update;
}

/** One mode of the page. */
export interface View<Reply = unknown> {
  /** The first is what the curl line asks for. None while places are missing. */
  requests(state: State): URL[];
  hint: string;
  /** Draws the replies on the map, and returns what the panel shows. */
  show(replies: Reply[], stage: Stage): Node[];
}
