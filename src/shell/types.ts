import type { Effect } from "../base/effect.ts";
import type { Disk } from "../base/files.ts";

export type Dialect = "posix" | "powershell";

/** Where a command would start. */
export interface Place {
  cwd: string;
  /** The variables whose values are certain. Any other is unknown. */
  env: Record<string, string>;
  disk: Disk;
}

/** A command that would run. A wrapper and the command inside it are one each. */
export interface Run {
  /** The program without its folder, version or extension, in lower case. */
  name: string;
  argv: string[];
  cwd: string;
  /** The start of the command as it was written. */
  source: string;
  /** Started by npx or its kin, which do not look on PATH alone. */
  managed: boolean;
}

/** An effect whose paths are absolute, though `..` and links are still unresolved. */
export interface Change extends Effect {
  source: string;
}

export interface Analysis {
  runs: Run[];
  changes: Change[];
  /** Where the shell is left if all goes well. */
  endsIn?: string | undefined;
}
