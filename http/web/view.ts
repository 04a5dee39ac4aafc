import type { Info, Options, Profile, Reply } from "./api";
import type { Camera } from "./camera";
import type { Overlays } from "./overlays";
import type { Remark } from "./remarks";
import type { State, Update } from "./state";
import type { PlacedStop } from "./trip";

export interface Setting {
  state: State;
  info: Info;
  profile: Profile;
}

/** The state, as read for one map and vehicle. */
export interface Question extends Setting {
  stops: PlacedStop[];
  options: Options;
}

export interface Stage extends Question {
  overlays: Overlays;
  camera: Camera;
  update: Update;
}

export interface Answer {
  /** One line, for a screen reader and for a screen on which the panel is scrolled away. */
  headline: string;
  panel: Node[];
}

/** One mode of the page. */
export interface View<Replies extends Reply[] = Reply[]> {
  hint: string;
  /** About the fields that only this mode has. */
  remarks?(question: Question): Remark[];
  /** The first is what the curl line asks for, and its waypoints are those shown. */
  requests(question: Question): string[];
  /** Draws the replies on the map. */
  show(replies: Replies, stage: Stage): Answer;
}
