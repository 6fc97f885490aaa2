import type { Effect } from "../../base/effect.ts";
import { UNKNOWN } from "../../base/marks.ts";
import { deletes, writes } from "../programs/program.ts";
import { byName } from "../table.ts";

/** A call that is given a path. */
export interface FileCall {
  /** For a method of a path object, that object. Otherwise the first argument. */
  path: string;
  /** The values of the arguments after it. */
  others: string[];
  /** All the arguments as written, with strings masked. */
  written: string[];
  receiver: string;
  /** Somewhere the program sets `recursive: true`, perhaps in a variable. */
  mayRecurse: boolean;
}

export type FileAction = (call: FileCall) => { effects?: Effect[]; reads?: string[] };

const open: FileAction = ({ path, others }) => {
  // Perl puts a handle first, and the mode before the path or joined to it.
  const [, arrow, joined] = /^\+?(>>?|<)\s*(.*)$/s.exec(others[0] ?? "") ?? [];
  const file = arrow ? joined || (others[1] ?? UNKNOWN) : path;
  const mode = arrow ?? others.find((value) => /^(?:[wax][bt+s]{0,2}|r[bs]?\+b?)$/.test(value));
  if (!mode || mode === "<") return { reads: [file] };
  return {
    effects: writes([file], { append: /^(?:a|>>)/.test(mode), inPlace: mode.startsWith("r") }),
  };
};

const remove: FileAction = ({ path, written: [, options = ""], receiver, mayRecurse }) => {
  const asksForIt = /recursive(?!\W+false)|§\s*:\s*true/.test(options);
  const mayAskByVariable = mayRecurse && /^\w+$/.test(options);
  const isFsExtra = /^fs_?e(?:xtra)?$/.test(receiver);
  return {
    effects: deletes([path], asksForIt || mayAskByVariable || isFsExtra ? "all" : undefined),
  };
};

const fileInput: FileAction = ({ path, written }) => ({
  effects: /inplace ?= ?[T1]/.test(written.join()) ? writes([path], { inPlace: true }) : [],
});

const copy: FileAction = ({ path: copyOf, others: [path = ""] }) => ({
  effects: [{ action: "write", path, copyOf }],
});

const move: FileAction = ({ path: from, others: [path = ""] }) => ({
  effects: [
    { action: "move", path: from },
    { action: "replace", path, copyOf: from },
  ],
});

/** What the calls of Python, JavaScript, Perl, Ruby and PHP do. */
export const CALLS = byName<FileAction | "starts a command" | "changes folder">([
  [
    "rmtree remove_tree rm_rf rm_r remove_dir remove_entry rimraf rimrafSync emptyDirSync",
    ({ path }) => ({ effects: deletes([path], "all") }),
  ],
  ["rm rmSync rmdir rmdirSync remove removeSync unlink unlinkSync rm_f", remove],
  ["open openSync fopen", open],
  ["input FileInput", fileInput],
  [
    "readFile readFileSync createReadStream readTextFile readTextFileSync read readlines " +
      "read_text read_bytes file_get_contents readfile dotenv_values file",
    ({ path }) => ({ reads: [path] }),
  ],
  [
    "writeFile writeFileSync createWriteStream writeTextFile writeTextFileSync truncate " +
      "truncateSync write write_text write_bytes file_put_contents set_key",
    ({ path }) => ({ effects: writes([path]) }),
  ],
  ["appendFile appendFileSync", ({ path }) => ({ effects: writes([path], { append: true }) })],
  ["copy copy2 copyfile copyFile copyFileSync cp cpSync", copy],
  ["move mv rename renameSync replace", move],
  [
    "system popen Popen run call check_call check_output exec execSync execFile execFileSync " +
      "spawn spawnSync shell_exec",
    "starts a command",
  ],
  ["chdir", "changes folder"],
]);
