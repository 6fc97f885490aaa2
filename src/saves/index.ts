// Copies of work in the state folder, and the reading of git that finds such work.

export type { Author } from "./checkpoints/checkpoint.ts";
export { isUnchanged } from "./checkpoints/checkpoint.ts";
export { type Look, type Loss, lookAgain, type Watch } from "./checkpoints/notice.ts";
export {
  closeCall,
  type OpenCall,
  openCalls,
  partOf,
  readCheckpoint,
  writeCall,
} from "./checkpoints/records.ts";
export { isElsewhere } from "./checkpoints/refs.ts";
export { hashAt } from "./copies.ts";
export * from "./git/history.ts";
export * from "./git/repository.ts";
export * from "./git/status.ts";
export * from "./make-save.ts";
export { pruneStore } from "./prune.ts";
export * from "./store.ts";
