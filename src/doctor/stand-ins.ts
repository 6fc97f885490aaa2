import { BELOW } from "../base/marks.ts";

// Commands are analysed with two stand-ins, so that each fault is found once, by its own rule.

/** The last segment of the folder that a hook starts in. A path that holds it is relative. */
export const WHEREVER = BELOW;

const SPACE = "\uE010";

/** A folder with its spaces hidden, so that an unquoted variable does not also look like a missing script. */
export function standIn(folder: string): string {
  return folder.replaceAll(" ", SPACE);
}

export function withoutStandIns(text: string): string {
  return text.replaceAll(SPACE, " ").replaceAll(`/${WHEREVER}`, "");
}
