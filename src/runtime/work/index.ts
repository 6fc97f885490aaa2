// What a command line would destroy, and the saved copies of it. Installed, this is lib/work.
// Which git command means what, and the verdict, are in protect-work's own script.

export { resolveRevision } from "./git/history.ts";
export { TooMuch } from "./git/repository.ts";
export { judgeChange, judgeProgram } from "./losses/changes.ts";
export { discardFiles, saveIfInDoubt, wouldClean } from "./losses/discards.ts";
export { putAtStake, removePath, workInDoubt } from "./losses/files.ts";
export { type GitCall, gitCallsOf, inSubmodules, readArgs, settingOf } from "./losses/git-call.ts";
export {
  deleteRef,
  dropStashes,
  headsOf,
  mayExist,
  moveHead,
  moveRef,
  stakesOf,
  switchTo,
} from "./losses/refs.ts";
export { saveStakes, saveWhatFits } from "./losses/save-stakes.ts";
export {
  openScene,
  pastOf,
  type Scene,
  type Stake,
  type Veto,
} from "./losses/scene.ts";
export { isWithin, worktreesOf } from "./places.ts";
export { excessOf } from "./saves/make-save.ts";
export { noteSessionStart } from "./session-start.ts";
export type { Work } from "./survey.ts";
