import { rmSync } from "node:fs";
import { sha256 } from "../../base/sha256.ts";
import { projectOf, type User } from "../../base/state-folder.ts";
import { type Expiring, renew, stillValid } from "./expiring.ts";

const PART = "pauses";

function topicOf(user: User, recipe: string, root: string): string {
  return `${recipe}.${sha256(projectOf(root, user.home)).slice(0, 16)}`;
}

/** A recipe's pause in a project. */
export function pauseOf(user: User, recipe: string, root: string): Expiring | undefined {
  return stillValid(user, PART).find(
    ({ topic }) => topic.startsWith(`${recipe}.`) && topic === topicOf(user, recipe, root),
  );
}

export function startPause(user: User, recipe: string, root: string, until: number): void {
  renew(user, PART, topicOf(user, recipe, root), until);
}

/** False if it was not paused. */
export function endPause(user: User, recipe: string, root: string): boolean {
  const topic = topicOf(user, recipe, root);
  const pauses = stillValid(user, PART).filter((pause) => pause.topic === topic);
  for (const { file } of pauses) rmSync(file, { force: true });
  return pauses.length > 0;
}
