import { patchEffects } from "../../base/patch.ts";
import type { Adapter } from "../event.ts";
import { commonEvent, commonOutput, textField, toolInput } from "./common.ts";

export const codexAdapter: Adapter = {
  title: "Codex",
  folder: ".codex",
  folderVariable: "CODEX_HOME",
  // Codex sets no variable, but leaves its hooks in the folder where the session started.
  startFolder: () => process.cwd(),

  read(payload) {
    const event = commonEvent(payload, ["Bash"]);
    const input = toolInput(payload);
    if (payload.tool_name === "apply_patch") {
      event.edits = patchEffects(textField(input, "command") ?? "");
    }
    if (event.name === "PermissionRequest") {
      const why = typeof input.description === "string" ? `: ${input.description}` : "";
      event.message = `Codex needs your permission${why}`;
    }
    return event;
  },

  // Always exit 0, which PowerShell passes on unchanged, and never a key that Codex would reject.
  reply({ kind, text }, eventName) {
    if (kind === "terminal") return {};
    return { stdout: commonOutput({ kind: kind === "ask" ? "deny" : kind, text }, eventName) };
  },
};
