// Copies of work in the state folder, and the reading of git that finds such work.

export * from "./git/history.ts";
export * from "./git/repository.ts";
export * from "./git/status.ts";
export * from "./make-save.ts";
export * from "./store.ts";
