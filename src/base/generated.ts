import { posix } from "node:path";
import { kindOf, startOfFile, statsOf } from "./files.ts";

// What tools make, and can make again.

/** Names that nobody gives to work of their own. */
const ONLY_GENERATED = `
  node_modules bower_components .pnpm-store .next .nuxt .svelte-kit .astro .angular .docusaurus
  .turbo .nx .vite .parcel-cache .nyc_output .eslintcache .stylelintcache *.tsbuildinfo
  __pycache__ *.pyc *.pyo *.egg-info site-packages .venv .tox .nox .pytest_cache .mypy_cache .ruff_cache
  .gradle .dart_tool .stack-work dist-newstyle .zig-cache CMakeFiles DerivedData .sass-cache
  *.db-shm *.sqlite-shm *.sqlite3-shm .terraform .DS_Store Thumbs.db`;

/** Names that mean generated output only where git ignores them. */
const OFTEN_GENERATED = `
  dist build out target bin obj _build .build _site .output generated __generated__ zig-out
  vendor deps Pods Carthage .eggs .expo .serverless elm-stuff storybook-static
  cmake-build-debug cmake-build-release CMakeCache.txt .cache cache .jekyll-cache .hypothesis
  coverage htmlcov .coverage coverage.out coverage.xml lcov.info test-results playwright-report
  junit.xml .last-run.json .phpunit.result.cache .rspec_status
  *.pid *.log *.tmp *.o *.a *.so *.dylib *.dll *.exe *.class *.map`;

const [ONLY, OFTEN] = [ONLY_GENERATED, OFTEN_GENERATED].map(
  (names) => new Set(names.trim().split(/\s+/)),
);

/** Tools put one of these in a folder that they fill. */
const MARKERS = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"];

/** Whether a folder is generated, by its name or by a tool's mark in it. */
export function isGeneratedFolder(path: string, { ignored }: { ignored: boolean }): boolean {
  const name = posix.basename(path);
  if (isGenerated(name, { ignored })) return true;
  // `python -m venv .` also marks a folder of sources.
  return (ignored || /env/i.test(name)) && MARKERS.some((marker) => kindOf(`${path}/${marker}`));
}

/** Whether a file or a folder of this name is generated. */
export function isGenerated(name: string, { ignored }: { ignored: boolean }): boolean {
  const forms = [name, `*${name.slice(name.lastIndexOf("."))}`];
  return forms.some((form) => ONLY?.has(form) || (ignored && OFTEN?.has(form)));
}

/** How a native program starts: ELF, and Mach-O for one processor or several. */
const NATIVE_PROGRAMS = ["7f454c46", "cffaedfe", "cafebabe"];

/** Whether a file that git ignores is a compiler's output, whatever its folder is called. */
export function isCompiled(path: string, mode: number): boolean {
  const [, stem] = /^(.*?)(?:\.d\.ts|\.js)$/.exec(path) ?? [];
  if (stem) {
    // A script that was written by hand may have types too, but not from the same second.
    const [script = 0, types = Infinity] = [".js", ".d.ts"].map(
      (end) => statsOf(stem + end)?.mtimeMs,
    );
    return Boolean(kindOf(`${stem}.js.map`)) || Math.abs(script - types) < 1000;
  }
  if (posix.extname(path)) return path.endsWith(".d");
  return (mode & 0o111) !== 0 && NATIVE_PROGRAMS.includes(startOfFile(path, 4).toString("hex"));
}

/** Where git ignores such a folder, what is in it is most likely output. */
export function isLogFolder(path: string): boolean {
  return /\/logs?$/i.test(path);
}

/** The folders in the home folder where package managers and the like keep what they can fetch again. */
export const HOME_CACHES =
  `.cache Library/Caches Library/Developer/Xcode/DerivedData AppData/Local/npm-cache
  AppData/Local/pip/Cache .npm/_cacache .npm/_npx .npm/_logs .bun/install/cache .yarn/berry/cache .pnpm-store
  .local/share/pnpm/store Library/pnpm/store .cargo/registry .gradle/caches .m2/repository .nuget/packages
  .pub-cache .composer/cache .node-gyp go/pkg/mod`.split(/\s+/);
