// The package ships no types, and hookkit uses only these two functions of it.

declare module "semver/functions/gt.js" {
  export default function gt(version: string, than: string): boolean;
}

declare module "semver/functions/valid.js" {
  export default function valid(version: string): string | null;
}
