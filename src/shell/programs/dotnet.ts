import type { Effect } from "../../base/effect.ts";
import { byName } from "../table.ts";
import { deletes, deletesListed, writes } from "./program.ts";

/** A .NET call in PowerShell. The object of `$file.Delete()` comes first, as in `[IO.File]::Delete($file)`. */
type Method = (values: string[], type: string) => { effects?: Effect[]; reads?: string[] };

const isTrue = (value: string | undefined): boolean => /^(?:\$true|1)$/i.test(value ?? "");

const write: Method = ([path = ""]) => ({ effects: writes([path]) });
const append: Method = ([path = ""]) => ({ effects: writes([path], { append: true }) });
const read: Method = ([path = ""]) => ({ reads: [path] });

const copy: Method = ([copyOf, path = ""]) => ({ effects: [{ action: "write", path, copyOf }] });

const move: Method = ([from = "", path = ""]) => ({
  effects: [
    { action: "move", path: from, reach: "all" },
    { action: "replace", path, copyOf: from },
  ],
});

/** With no second argument, or a false one, only an empty folder goes. */
const remove: Method = ([path = "", recursive], type) => {
  if (recursive !== undefined && !/^(?:\$false|0)$/i.test(recursive)) {
    return { effects: deletes([path], "all") };
  }
  return { effects: type === "directory" ? [] : deletesListed(path) };
};

const open: Method = (values, type) =>
  /^open$/i.test(values[1] ?? "") && !/write/i.test(values[2] ?? "")
    ? read(values, type)
    : write(values, type);

const construct: Method = (values, type) => {
  if (type === "streamreader") return read(values, type);
  if (type === "filestream") return open(values, type);
  return type === "streamwriter" ? (isTrue(values[1]) ? append : write)(values, type) : {};
};

/** For names that other types have too. */
function ofFiles(method: Method): Method {
  return (values, type) => (/^(?:file|directory)$/.test(type) ? method(values, type) : {});
}

/** By name in lower case. `type` is the last part of a static call's type, in lower case too. */
export const DOTNET_METHODS = byName<Method>([
  ["delete", remove],
  ["deletefile", ([path = ""]) => ({ effects: deletesListed(path) })],
  ["deletedirectory deletefolder", ([path = ""]) => ({ effects: deletes([path], "all") })],
  ["writealltext writealllines writeallbytes createtext openwrite", write],
  ["appendalltext appendalllines appendtext", append],
  ["readalltext readalllines readallbytes readlines opentext openread", read],
  ["create", ofFiles(write)],
  ["open", ofFiles(open)],
  ["copy", ofFiles(copy)],
  ["move replace", ofFiles(move)],
  ["copyto copyfile", copy],
  ["moveto movefile", move],
  ["downloadfile", (values) => ({ effects: writes(values.slice(-1)) })],
  ["new", construct],
]);
