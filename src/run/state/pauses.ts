import { rmSync } from "node:fs";
import { sha256 } from "../../base/sha256.ts";
import { projectOf, type User } from "../../base/state-folder.ts";
import { renew, stillValid } from "./expiring.ts";

const PART = "pauses";

function topicOf(user: User, recipe: string, root: string): string {
  return `${recipe}.${sha256(projectOf(root, user.home)).slice(0, 16)}`;
}

export function pausesIn(user: User, root: string): { recipe: string; until: number }[] {
  return stillValid(user, PART).flatMap(({ topic, until }) => {
    const [recipe = ""] = topic.split(".");
    return topic === topicOf(user, recipe, root) ? { recipe, until } : [];
  });
}

export function pauseOf(user: User, recipe: string, root: string): { until: number } | undefined {
  return pausesIn(user, root).find((pause) => pause.recipe === recipe);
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
