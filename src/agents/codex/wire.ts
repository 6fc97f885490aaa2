import { join, resolve } from "node:path";
import { isObject, stringsIn } from "../../base/json.ts";
import { programName } from "../../base/paths.ts";
import { requiredText, textIfAny } from "../payload.ts";
import {
  blockWithOutput,
  type CallReader,
  momentOf,
  outputFor,
  patchCall,
  readEvent,
  readSystemShell,
  replyWith,
} from "../protocol.ts";
import type { Wire } from "../wire.ts";
import { sandboxOf } from "./sandbox.ts";

const FOLDER = ".codex";

const QUESTION_TOOL = "request_user_input";

const READERS = new Map<string, CallReader>(
  Object.entries<CallReader>({
    Bash: readSystemShell,
    apply_patch: (input) => patchCall(requiredText(input, "command")),
  }),
);

/** A hook is not told it, and a masked output takes the place of all that the model would see. */
const NO_EXIT_CODE =
  "Its exit code is not known, so it may have failed. To learn that, end the command with: ; echo $?";

export const codexWire: Wire = {
  name: "codex",
  title: "Codex",
  folder: FOLDER,
  marksProject: true,
  watchesFolder: false,
  missesSlowCommands: true,
  sandbox: sandboxOf,
  // Codex's own program queues a message, and that need not be on anyone's PATH.
  inboxOf: ({ client: [program = ""] }) =>
    programName(program).startsWith("codex") ? program : undefined,
  server: { program: "codex", flag: "--managed-daemon" },

  userFolder: ({ env, home }) => resolve(env.CODEX_HOME || join(home, FOLDER)),
  credentials: ["auth.json", ".credentials.json"],
  // Codex sets no variable, but leaves its hooks in the folder where the session started.
  startFolder: ({ cwd }) => cwd,
  momentOf: (payload) =>
    payload.tool_name === QUESTION_TOOL && momentOf(payload) === "before"
      ? "waiting"
      : momentOf(payload),

  read(payload, moment, where) {
    const event = readEvent(payload, moment, where, READERS);
    if (event.kind !== "waiting" || !isObject(payload.tool_input)) return event;
    const why = textIfAny(payload.tool_input.description);
    return { ...event, message: `Codex needs your permission${why ? `: ${why}` : ""}` };
  },

  // Always exit 0, which PowerShell passes on unchanged, and never a key that Codex would reject.
  reply: (answer, payload, moment) =>
    answer.mask
      ? {
          stdout: blockWithOutput(
            stringsIn(payload.tool_response).join("\n"),
            answer,
            NO_EXIT_CODE,
          ),
        }
      : replyWith(outputFor(answer, payload, moment)),
};
