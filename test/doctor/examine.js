import { delimiter } from "node:path";
import { AGENTS } from "../../src/agents/index.ts";
import { findGitTree } from "../../src/base/git-tree.ts";
import { examine } from "../../src/doctor/examine.ts";
import { readSubject } from "../../src/doctor/subject.ts";
import { sandbox } from "../support/sandbox.js";

/** doctor only looks for the programs that a hook names, so on a machine that lacks them a stub will do. */
const STUBS = sandbox(
  Object.fromEntries(
    ["jq", "python3", "perl", "curl", "make"].map((name) => [name, "#!/bin/sh\n"]),
  ),
  { git: false, shared: true },
).root;

/** Runs every rule in this process, on a sandbox. */
export async function findingsOf(box, { required = [], cwd = "." } = {}) {
  const { root, home } = box;
  const env = { ...box.env, PATH: box.env.PATH + delimiter + STUBS };
  const workspace = { cwd: box.path(cwd), project: root, home, env, git: findGitTree(root) };
  const request = { agents: AGENTS, required: { recipes: required, ofEveryAgent: false } };
  return (await examine(await readSubject(workspace, request))).findings;
}

/** A project is its files, or a function that prepares a sandbox. */
export async function findingsIn(project, { folder = "app", ...options } = {}) {
  const isFiles = typeof project === "object";
  const box = sandbox(isFiles ? project : {}, { folder });
  if (!isFiles) await project(box);
  return findingsOf(box, options);
}
