import { BELOW, bestGuess, findGitTree, kindOf, UNKNOWN } from "../../../src/base/index.ts";
import { openRepository, type Repository, readStatus } from "../../../src/saves/index.ts";
import { type Args, type GitLine, parseArgs, type Run, readGit } from "../../../src/shell/index.ts";
import { isWithin } from "../places.ts";
import type { Assessment, Threat } from "./assessment.ts";

/** One git command in one repository. */
export interface GitCall {
  assessment: Assessment;
  run: Run;
  line: GitLine;
  subcommand: string;
  /** After the subcommand. */
  words: string[];
  repository: Repository;
  cwd: string;
  /** If not, its folder is unknown, and the project's repository stands in. */
  isPlaced: boolean;
  threat: Threat;
}

/** None where no work can be at risk, and one for each submodule under `submodule foreach`. */
export function gitCallsOf(
  line: GitLine,
  run: Run,
  source: string,
  assessment: Assessment,
): GitCall[] {
  const { places } = assessment;
  const written = bestGuess(`${line.folder}${line.gitDir ?? ""}${line.workTree ?? ""}`);
  const isPlaced = !written.includes(UNKNOWN) && !written.includes(BELOW);
  const [head = ""] = written.split(UNKNOWN);
  if (!isPlaced && places.startsScratchName(head)) return [];
  const folder = isPlaced ? assessment.resolve(bestGuess(line.folder), true) : places.workingRoot;
  if (!kindOf(folder) && !isMadeByLine(assessment)) return [];

  const repository = isPlaced
    ? repositoryOf(line, folder, assessment)
    : places.repositoryAt(folder);
  if (!repository || places.isTemporary(repository.root)) return [];
  const cwd = kindOf(folder) && isWithin(folder, repository.root) ? folder : repository.root;
  const { subcommand, args: words } = line;
  const threat: Threat = { run, source, severity: "sweep" };
  const call = { assessment, run, line, subcommand, words, repository, cwd, isPlaced, threat };

  const outer = run.parent && readGit(run.parent);
  if (outer?.subcommand !== "submodule") return [call];
  const below = (parent: GitCall): GitCall[] =>
    inSubmodules(parent, []).flatMap((inner) =>
      outer.args.includes("--recursive") ? [inner, ...below(inner)] : inner,
    );
  return below({ ...call, cwd: repository.root });
}

/** Whether a missing folder may be a new one in an old repository, and not a new repository. */
function isMadeByLine({ earlier }: Assessment): boolean {
  const startsOne = (run: Run): boolean =>
    /^(?:init|clone|worktree)$/.test(readGit(run)?.subcommand ?? "");
  return earlier.some(({ name }) => name === "mkdir") && !earlier.some(startsOne);
}

function repositoryOf(
  line: GitLine,
  folder: string,
  assessment: Assessment,
): Repository | undefined {
  const { places, resolve, context } = assessment;
  if (!line.gitDir && !line.workTree) return places.repositoryAt(folder);
  // With only its git data named, git takes the current folder for the work tree.
  const root = line.workTree ? resolve(line.workTree, true) : folder;
  const gitDir = line.gitDir ? resolve(line.gitDir, true) : places.repositoryAt(folder)?.gitDir;
  if (!gitDir || !kindOf(gitDir) || !kindOf(root)) return undefined;
  const usual = places.repositoryAt(root);
  if (usual?.root === root && [usual.gitDir, `${root}/.git`].includes(gitDir)) return usual;
  const commonDir = findGitTree(gitDir)?.commonDir ?? gitDir;
  return openRepository({ root, gitDir, commonDir, main: undefined }, context);
}

/** The same call in each submodule that is checked out and that the pathspecs match. */
export function inSubmodules(call: GitCall, pathspecs: string[]): GitCall[] {
  const entries = readStatus(call.repository, { cwd: call.cwd, pathspecs, options: [] }) ?? [];
  return entries.flatMap(({ path, state }) => {
    const repository =
      state === "submodule" ? call.assessment.places.repositoryAt(path) : undefined;
    return repository?.root === path ? { ...call, repository, cwd: path } : [];
  });
}

/** Reads options as git does: a long one may be cut short, and `--no-force` takes back `--force`. */
export function readArgs({ words }: Pick<GitCall, "words">, valued = ""): Args {
  // `--force` is a whole option, though one that takes a value starts as it does.
  const exact = words.map((word) => (word === "--force" ? "-f" : word));
  const { options, operands } = parseArgs(exact, { valued, abbreviated: true });
  const long = (name: string): string => ({ "-f": "--force", "-n": "--dry-run" })[name] ?? name;
  const lastAt = new Map(options.map(([name], at) => [name, at]));
  const stands = (name: string, at: number): boolean =>
    at > (lastAt.get(long(name).replace("--", "--no-")) ?? -1) || !long(name).startsWith("--");
  return { options: options.filter(([name], at) => stands(name, at)), operands };
}

/** The last value of a setting, from the line or the repository. Empty if it has none. */
export function settingOf({ line, repository }: GitCall, key: string): string {
  return line.config.get(key.toLowerCase()) ?? repository.config().get(key)?.at(-1) ?? "";
}
