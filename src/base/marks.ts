import { onDisk } from "./file-names.ts";

// Partly known text stays a string, with private-use characters for the gaps. That way
// `"$X"/.env` keeps its name, and a gap survives being parsed again by `sh -c` or `eval`.

/** Any text at all, `..` and slashes included. */
export const UNKNOWN = "\uE000";
/** Has no width: the text beside it is likely but not certain, as in `${DIR:-dist}`. */
export const GUESS = "\uE001";
/** One path segment that stands for whatever a search finds under a folder. */
export const BELOW = "\uE002";
/** The path of a folder that `mktemp -d` made in this same command. */
export const FRESH = "/\uE003/mktemp";
/** Has no width: the path around it is a stand-in for a search whose real matches are all known. */
export const SUPERSEDED = "\uE004";

export function isKnown(text: string): boolean {
  return !text.includes(UNKNOWN) && !text.includes(GUESS);
}

export function bestGuess(text: string): string {
  return text.replaceAll(GUESS, "").replaceAll(SUPERSEDED, "");
}

/** The text as a person should see it. */
export function readable(text: string): string {
  return onDisk(bestGuess(text).replace(/[\uE000-\uE003]+/g, "…")).toString();
}
