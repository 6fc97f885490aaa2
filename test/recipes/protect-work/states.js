// Scratch repositories, as shell text. Each piece of work holds a mark of its own: WORK-….

/** A pushed project with a branch, a worktree and generated output, and no work at stake. */
export const BASE = `
  put README.md; put src/app.js; put src/util/a.js; put src/old/legacy.js; put docs/guide.md
  printf '%s\\n' node_modules dist coverage __pycache__ '*.pyc' .venv target .env data/ > .gitignore
  git add -A; git commit -qm first; echo more >> README.md; git commit -qam second
  git init -q --bare -b main ../remote.git; git remote add origin ../remote.git
  git push -qu origin main; git remote set-head origin main
  git branch spike; git worktree add -q ../wt -b side
  git config alias.co checkout; git config alias.wipe '!git reset --hard && git clean -fd'
  put node_modules/pkg/index.js; put dist/out.js; put coverage/lcov.info; put src/__pycache__/a.pyc
  put .venv/pyvenv.cfg; put target/debug/app; put "$TMPDIR/repro/a.txt"`;

const LIBRARY = `
  git init -q -b main ../lib; (cd ../lib; put lib.js; git add -A; git commit -qm lib)`;

/** What is there before the session starts, and what is made during it. */
export const STATES = {
  clean: {},
  modified: { before: "put src/app.js WORK-edit; put docs/guide.md WORK-staged; git add docs" },
  untracked: {
    before: `put notes.md WORK-notes; put src/new/feature.js WORK-feature
      put scratch/idea.js WORK-idea; put ~/diary/a.md WORK-home`,
  },
  ignored: { before: "put .env WORK-env; put data/app.db WORK-data" },
  stashed: {
    before: "put src/app.js WORK-stasha; git stash -q; put src/app.js WORK-stashb; git stash -q",
  },
  unpushed: {
    before: `git switch -q spike; put src/spike.js WORK-commita; git add -A; git commit -qm a
      git switch -q main; put src/b.js WORK-commitb; git add -A; git commit -qm b`,
  },
  worktree: { before: "put ../wt/src/app.js WORK-side; put ../wt/.env WORK-sideenv" },
  own: { during: "put scratch/probe.js WORK-owna; put try.py WORK-ownb" },
  restaged: {
    before: `put src/app.js WORK-index; put src/fresh.js WORK-fresh; git add src
      put src/app.js WORK-disk`,
  },
  renamed: {
    before: "git mv src/old src/newer; git mv docs/guide.md docs/b.md; put docs/b.md WORK-moved",
  },
  detached: {
    before: "git checkout -q --detach; put src/c.js WORK-commitc; git add -A; git commit -qm c",
  },
  merging: {
    before: `git switch -q spike; put src/app.js theirs; git commit -qam a; git switch -q main
      put src/app.js ours; git commit -qam b; git push -q origin main spike
      git merge -q spike || put src/app.js WORK-resolved`,
  },
  submodule: {
    before: `${LIBRARY}
      git -c protocol.file.allow=always submodule -q add ../lib src/lib; git commit -qm lib; git push -q
      put src/lib/lib.js WORK-sub; put src/lib/new.js WORK-subnew`,
  },
  nested: {
    before: `git init -q -b main scratch/inner; cd scratch/inner
      put a.js WORK-nested; git add -A; git commit -qm a; rm a.js`,
  },
  linked: {
    before: `put ~/diary/a.md WORK-home; put src/app.js WORK-edit
      ln -s src/app.js notes.md; ln -s ../home/diary scratch`,
  },
  odd: {
    before: `put 'src/a b.js' WORK-space; put 'src/é"[x].js' WORK-quote; put ./-f WORK-dash
      put "scratch/line$(printf '\\nb')reak" WORK-line; put docs/build/plan.md WORK-plan`,
  },
  hidden: {
    before: "git update-index --skip-worktree docs/guide.md; put docs/guide.md WORK-hidden",
  },
};
