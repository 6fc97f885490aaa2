import { readSync, writeSync } from "node:fs";
import { errorCode } from "./errors.ts";

// Plain descriptors: touching process.stdin or process.stdout costs more than the rest of a hook.

const MAX_INPUT_MB = 64;

export function readInput(): string {
  const chunks: Buffer[] = [];
  let total = 0;
  for (let chunk = Buffer.allocUnsafe(65_536); ; ) {
    const size = patiently(() => readSync(0, chunk));
    if (size === 0) return Buffer.concat(chunks).toString();
    total += size;
    if (total > MAX_INPUT_MB * 2 ** 20) throw new Error(`the input is over ${MAX_INPUT_MB} MB`);
    chunks.push(chunk.subarray(0, size));
    chunk = size < chunk.length ? chunk.subarray(size) : Buffer.allocUnsafe(65_536);
  }
}

export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) {
    done += patiently(() => writeSync(descriptor, bytes, done));
  }
}

/** A pipe may be non-blocking, and on Windows its end is an error. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
