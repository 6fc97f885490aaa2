import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../base/errors.ts";
import { privateFolder } from "../base/private-folder.ts";
import { sha256 } from "../base/sha256.ts";

/** True only the first time that a session asks about this topic, or if no note can be kept. */
export function isNewToSession(topic: string, session: string | undefined, temp: string): boolean {
  try {
    const name = `told-${sha256(`${session}\0${topic}`).slice(0, 32)}`;
    writeFileSync(join(privateFolder(temp), name), "", { flag: "wx" });
    return true;
  } catch (error) {
    return errorCode(error) !== "EEXIST";
  }
}
