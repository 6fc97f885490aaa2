import { builtin } from "./builtin.ts";

export function sha256(text: string): string {
  return builtin("crypto").createHash("sha256").update(text).digest("hex");
}
