import { once, remembered } from "../../base/collections.ts";
import { attempt } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { programName } from "../../base/paths.ts";
import { readExactly } from "../../base/read-file.ts";
import { type Code, fileCode, MAX_EMBEDDED, shebangOf } from "./code.ts";
import { loadsOf } from "./loads.ts";
import type { CallStep, OutputStream } from "./outline.ts";
import { getsEvent } from "./shell-input.ts";
import { functionAt, ownStart, reachedNames, unusedFunctions } from "./usage.ts";

/** A command line or a script file, with the code that it embeds, loads or hands over to. */
export interface Script {
  /** The first is its own. */
  parts: Part[];
  /** No code that it leans on went unread. */
  isWhole: boolean;
}

export interface Part {
  code: Code;
  /** Where its standard output ends up. */
  stdout: OutputStream;
  /** The part's exit status is the script's. */
  decides: boolean;
  /** The part's standard input is the event. */
  hasEvent: boolean;
  /** False within a function that the script never reaches. */
  uses(offset: number): boolean;
}

const MAX_SCRIPT_MB = 1;
const MAX_FILES = 40;
const MAX_LOADS = 200;

/** Reads each file once, however many handlers name it. */
export class Library {
  readonly #codes = new Map<string, Code | undefined>();

  /** Nothing unless it is a regular text file within the limit. */
  readonly text = remembered((path) => attempt(() => readExactly(path, MAX_SCRIPT_MB)));

  /** A script with no interpreter and no shebang is read by the shell that starts it. */
  code(path: string, interpreter: string | undefined, shell: string): Code | undefined {
    const text = path.includes("node_modules") ? undefined : this.text(path);
    if (text === undefined) return undefined;
    const runner = programName(interpreter ?? shebangOf(text)?.program ?? shell);
    const key = `${runner}\0${path}`;
    if (!this.#codes.has(key)) this.#codes.set(key, fileCode(path, text, runner));
    return this.#codes.get(key);
  }

  readonly script = once((code: Code): Script => this.#link(code));

  /** The files that this one names. `code` is undefined for one that matters and was not read. */
  readonly #neighbours = once((parent: Code) => {
    const loads = parent.file === undefined ? [] : loadsOf(parent, parent.file);
    const found = loads.slice(0, MAX_LOADS).flatMap(({ paths, matters, start }) => {
      const path = paths.find((candidate) => kindOf(candidate) === "file");
      const interpreter = start ? start.interpreter : parent.runner;
      const code = path === undefined ? undefined : this.code(path, interpreter, parent.runner);
      return code || matters ? [{ code, step: start?.step }] : [];
    });
    return loads.length > MAX_LOADS ? [...found, { code: undefined, step: undefined }] : found;
  });

  #link(own: Code): Script {
    const files = new Map([[own, { stdout: "stdout" as OutputStream, isHelper: false }]]);
    let isWhole = true;
    for (const [parent, { stdout, isHelper }] of files) {
      for (const { code, step } of this.#neighbours(parent)) {
        if (step && isHelper) continue;
        if (!code || files.size >= MAX_FILES) isWhole = false;
        else if (!files.has(code)) {
          files.set(code, { stdout: step ? through(step, stdout) : stdout, isHelper: !step });
        }
      }
    }
    const codes = (helpers: boolean): Code[] =>
      [...files].filter(([, { isHelper }]) => isHelper === helpers).map(([code]) => code);
    const reached = reachedNames(codes(false), codes(true));
    const parts = [...files].flatMap(([code, { stdout, isHelper }]) => {
      const unused = isHelper ? undefined : unusedFunctions(code, [...files.keys()]);
      const uses = (offset: number): boolean => {
        const span = functionAt(code, offset);
        if (unused) return !span || !unused.has(span.name);
        return span ? reached.has(span.name) : offset < ownStart(code);
      };
      return withEmbedded({ code, stdout, decides: true, hasEvent: true, uses });
    });
    return {
      parts,
      isWhole: isWhole && parts.every(({ code }) => code.embedded.size < MAX_EMBEDDED),
    };
  }
}

function through({ stream }: CallStep, stdout: OutputStream): OutputStream {
  return stream === "stdout" ? stdout : stream;
}

function withEmbedded(part: Part): Part[] {
  const inner = [...part.code.embedded]
    .filter(([step]) => part.uses(step.offset))
    .flatMap(([step, code]) =>
      withEmbedded({
        code,
        stdout: through(step, part.stdout),
        decides: part.decides && !step.command?.isTested,
        hasEvent: part.hasEvent && getsEvent(part.code, step),
        uses: () => true,
      }),
    );
  return [part, ...inner];
}
