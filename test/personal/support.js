import { vi } from "vitest";
import { findGitTree } from "../../src/base/git-tree.ts";

export const STATE = "~/.local/state/hookkit";
export const MINUTE = 60_000;

/** Moves this process's clock on. */
export function later(ms) {
  vi.setSystemTime(Date.now() + ms);
}

export function workspaceOf(box, folder = ".") {
  const project = box.path(folder);
  return { cwd: project, project, home: box.home, env: box.env, git: findGitTree(project) };
}

/** Runs a command's function in this process, and gives what it prints. */
export async function printed(command) {
  const texts = [];
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, "write").mockImplementation((text) => texts.push(text) > 0),
  );
  try {
    await command();
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return texts.join("");
}

export async function printedJson(command) {
  return JSON.parse(await printed(command));
}
