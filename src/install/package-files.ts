import { fileURLToPath } from "node:url";

/** A file that ships in the package. The built CLI is two folders down, like this source file. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
