import { posix } from "node:path";
import {
  baseName,
  findGitTree,
  git,
  isGenerated,
  isSamePath,
  remembered,
} from "../../src/base/index.ts";

/** By the tools that write them. Other files that end in .lock are mostly a running program's. */
const BY_ECOSYSTEM = {
  JavaScript:
    "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb deno.lock",
  Python:
    "uv.lock poetry.lock Pipfile.lock pdm.lock pixi.lock pylock.toml conda-lock.yml requirements.lock requirements-dev.lock",
  Rust: "Cargo.lock",
  Go: "go.sum go.work.sum Gopkg.lock glide.lock",
  Ruby: "Gemfile.lock gems.locked Berksfile.lock Policyfile.lock.json Puppetfile.lock",
  PHP: "composer.lock symfony.lock",
  Apple: "Podfile.lock Package.resolved Cartfile.resolved",
  JVM: "gradle.lockfile buildscript-gradle.lockfile settings-gradle.lockfile build.sbt.lock",
  ".NET": "packages.lock.json paket.lock",
  Dart: "pubspec.lock",
  "Elixir and Erlang": "mix.lock rebar.lock",
  Haskell: "stack.yaml.lock cabal.project.freeze",
  "C and C++": "conan.lock vcpkg-lock.json",
  Others:
    "renv.lock shard.lock nimble.lock cpanfile.snapshot dub.selections.json spago.lock luarocks.lock Scarb.lock foundry.lock",
  Infrastructure:
    ".terraform.lock.hcl Chart.lock flake.lock devbox.lock devenv.lock mise.lock MODULE.bazel.lock buf.lock Brewfile.lock.json jsonnetfile.lock.json",
};

const LOCK_FILES = Object.values(BY_ECOSYSTEM).flatMap((names) => names.toLowerCase().split(" "));

/** A project may keep more than one: pylock.dev.toml, Gemfile.next.lock, rails_7.gemfile.lock. */
const VARIANT = /^(?:pylock\.[^.]+\.toml|gemfile\.[^.]+\.lock|.+\.gemfile\.lock)$/;

export function isLockFile(lowerCaseName: string): boolean {
  return LOCK_FILES.includes(lowerCaseName) || VARIANT.test(lowerCaseName);
}

/** A build puts copies of protected files in these, whether git ignores them or not. */
const BUILD_OUTPUT = ["target", "dist", "build"];

/** Tells which folders tools have filled, with lock files that belong to dependencies or to copies. */
export interface Generated {
  /** A search for protected files need not go into this folder. */
  canSkip(folder: string): boolean;
  holds(file: string): boolean;
}

export function generatedIn(root: string): Generated {
  const isIgnored = remembered((folder) => {
    const tree = findGitTree(folder);
    if (!tree || isSamePath(tree.root, folder) || isSamePath(root, folder)) return false;
    // git counts no folder as ignored that has a tracked file in it.
    return git(tree.root, ["check-ignore", "-q", `${folder}/`]) !== undefined;
  });

  return {
    canSkip(folder) {
      const name = baseName(folder);
      if (isSamePath(root, folder)) return false;
      return (
        isGenerated(name, { ignored: false }) ||
        BUILD_OUTPUT.includes(name) ||
        (isGenerated(name, { ignored: true }) && isIgnored(folder))
      );
    },
    holds(file) {
      const folder = posix.dirname(file);
      const names = posix.relative(root, folder).split("/");
      return names.some((name) => isGenerated(name, { ignored: false })) || isIgnored(folder);
    },
  };
}
