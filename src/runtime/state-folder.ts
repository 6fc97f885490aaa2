import { isAbsolute, join } from "node:path";
import type { Surroundings } from "./wire.ts";

/** Where hookkit keeps what is personal. It may not exist yet; whoever makes it gives it mode 700. */
export function stateFolder({ env, home }: Omit<Surroundings, "cwd">): string {
  const chosen = [env.XDG_STATE_HOME, process.platform === "win32" ? env.LOCALAPPDATA : undefined];
  const base = chosen.find((folder) => folder && isAbsolute(folder));
  return join(base ?? join(home, ".local", "state"), "hookkit");
}
