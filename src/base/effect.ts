/** What a command or an edit does to one path. */
export interface Effect {
  /** Only `write` follows a symlink at the end of the path. */
  action: "write" | "replace" | "move" | "delete";
  path: string;
  /** For a folder: all that is in it, some of it, or the files that git ignores. */
  reach?: "all" | "some" | "ignored" | undefined;
  /** Only files that git tracks are touched, as by `git rm -r`. */
  trackedOnly?: boolean | undefined;
  /** A write that adds to the end, and keeps what is there. */
  append?: boolean | undefined;
  /** A write that edits what is there, as `sed -i` does. */
  inPlace?: boolean | undefined;
  copyOf?: string | undefined;
  /** The change happens only when nothing is at the path yet. */
  ifAbsent?: boolean | undefined;
}
