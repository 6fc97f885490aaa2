import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { type Folder, readFolder } from "./folder.ts";

export const VERSION: string = manifest.version;

/** A file that ships in the package. The built CLI is two folders down, like this source file. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

let shipped: Folder | undefined;

/** The scripts and lib/ of this version, laid out as they are installed. */
export function shippedFolder(): Folder {
  shipped ??= readFolder(packageFile("dist/hooks"));
  return shipped;
}
