import type { Cli } from "./shared.ts";

export const DAY_TO_DAY: ((cli: Cli) => void)[] = [];
