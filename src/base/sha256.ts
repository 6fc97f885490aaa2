export function sha256(text: string): string {
  // Most runs hash nothing, and the module takes milliseconds to load.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("hex");
}
