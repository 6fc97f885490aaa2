// What a command line would destroy, and the saved copies of it. Installed, this is lib/work.
// Which command means what, and the verdict, are in protect-work's own script.

export { putAtStake, removePath, workUnder } from "./file-losses.ts";
export { type GitCall, gitCallsOf, inSubmodules, readArgs, settingOf } from "./git-call.ts";
export { discardFiles, saveIfInDoubt, wouldClean } from "./git-discards.ts";
export { resolveRevision } from "./history.ts";
export { excessOf } from "./make-save.ts";
export { isWithin, worktreesOf } from "./places.ts";
export {
  deleteRef,
  dropStashes,
  headsOf,
  mayExist,
  moveHead,
  moveRef,
  stakesOf,
  switchTo,
} from "./ref-losses.ts";
export { TooMuch } from "./repository.ts";
export { saveStakes, saveWhatFits } from "./save-stakes.ts";
export { openScene, pastOf, type Refusal, type Scene, type Stake, type Threat } from "./scene.ts";
export { noteSessionStart } from "./session-start.ts";
export type { Work } from "./survey.ts";
