export const OFF_VARIABLE = "HOOKKIT_OFF";

const EVERYTHING = ["1", "true", "all"];

/** Whether a value of that variable switches a recipe off: `1`, or a list of recipes. */
export function switchesOff(value: string | undefined, recipe: string): boolean {
  return (value ?? "").split(/[ ,]/).some((word) => word === recipe || EVERYTHING.includes(word));
}
