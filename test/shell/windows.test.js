import { describe, expect, test } from "vitest";
import { analysed, changesTable, short } from "./start.js";

const DISK = ["src/a.ts", "a.txt", ".env"];
const powershell = (rows) => changesTable(rows, DISK, "powershell");

describe("PowerShell deletes a tree", () => {
  const encoded = Buffer.from("ri src -r", "utf16le").toString("base64");
  powershell(
    [
      String.raw`Remove-Item .\src -Recurse -Force`,
      "ri -r -Path:src",
      "rmdir -LiteralP src -Recurse:$true",
      "$p = 'src'; [IO.Directory]::Delete($p, $true)",
      "[System.IO.Directory]::Delete((Join-Path $PWD 'src'), $True)",
      "(Get-Item src).Delete($true)",
      "$d = gi src\n$d.Delete($true)",
      "[IO.DirectoryInfo]::new('src').Delete($true)",
      "([IO.DirectoryInfo]'src').Delete($true)",
      "(New-Object IO.DirectoryInfo src).Delete($true)",
      "[Microsoft.VisualBasic.FileIO.FileSystem]::DeleteDirectory('src', 'DeleteAllContents')",
      "if (Test-Path src) { rm src -Recurse } else { 'none' }",
      "foreach ($d in @('src')) { rm $d -Recurse }",
      "'src' | ForEach-Object { rm $_ -Recurse }",
      "Get-Item src | Remove-Item -Recurse",
      "try { & { rm -r src } } catch {}",
      `Write-Host "gone: $(rm -r src)"`,
      "iex 'rm -r src'",
      "$p = @{ Path = 'src'; Recurse = $true }; Remove-Item @p",
      "gi src | % Delete $true",
      "(gi src).ForEach({ rm $_ -Recurse })",
      "[IO.Directory]::Delete('src', $flag)",
      `cmd /c"rd /s /q src"`,
      "'rm -r src' | Invoke-Expression",
      "Remove-Item `\n  src -Recurse",
      `& $env:ComSpec /c "rd /s /q src"`,
      "Start-Process cmd -ArgumentList '/c', 'rd /s /q src' -Wait",
      "Start-Process -FilePath cmd.exe '/c rmdir /s /q src'",
      `powershell -EncodedCommand ${encoded}`,
    ].map((command) => [command, "delete src (all)"]),
  );
  powershell([
    ["gci -Recurse | % { Remove-Item $_.FullName }", "delete … (some)"],
    ["gci src -Recurse | % { $_.Delete() }", "delete src/… (some)"],
    ["gci src -r -Filter *.ts | ri", "delete src/…/*.ts (some)"],
    ["gci -Recurse | ? Length -gt 5 | ri", "delete …/… (some)"],
    ["rm a, b -Recurse", "delete a (all)", "delete b (all)"],
    ["robocopy empty src /MIR", "write src (all)", "delete src (some)"],
    ["robocopy empty src /e /purge /XD x", "write src", "delete src (some)"],
  ]);
});

describe("PowerShell deletes no tree", () => {
  powershell([
    ["rm -Force a.txt", "delete a.txt"],
    ["gci *.txt | ri", "delete a.txt"],
    ["Remove-Item src -Recurse:$false", "delete src"],
    ["robocopy src backup /E", "write backup (all)"],
    ["robocopy empty src /MIR /L"],
    ["[IO.Directory]::Delete('empty')"],
    ["[IO.Directory]::Delete('empty', $false)"],
    ["Remove-Item src -Recurse -WhatIf"],
    ["gci -Recurse | % { $_.FullName }"],
    ["Write-Host 'rm -r src' # rm -r src"],
    ["<# rm -r src #> git commit -m @'\nrm -r src\n'@"],
    [`echo "(Get-Item src).Delete($true)"`],
  ]);
});

describe("PowerShell writes", () => {
  powershell(
    [
      `[IO.File]::WriteAllText(".env", "A=1")`,
      `[System.IO.File]::AppendAllLines("$PWD\\.env", $lines)`,
      "[IO.File]::Copy('a.txt', '.env', $true)",
      "[IO.File]::WriteAllBytes([IO.Path]::Combine($PWD.Path, '.env'), $b)",
      "$w = [IO.StreamWriter]::new('.env')",
      "(New-Object Net.WebClient).DownloadFile($url, '.env')",
      "Invoke-WebRequest http://localhost/a -OutFile .env",
      "iwr $url -outf:.env",
      "curl $url -OutFile .env",
      "Set-Content -Path:.env -Value x",
      "Set-Content -Value x (Join-Path $PWD '.env')",
      "$name = '.e' + 'nv'; 'x' | Out-File $name",
      "New-Item -Path . -Name .env -Force",
      "Clear-Content .en*",
      `[IO.File]::WriteAllTextAsync(("{0}/.env" -f $PWD), 'x')`,
      String.raw`echo A=2 >> .\.env`,
      "Copy-Item a.txt -Dest .env",
    ].map((command) => [command, "write .env"]),
  );
  powershell([
    ["Rename-Item src/a.ts b.ts", "move src/a.ts", "replace src/b.ts"],
    ["Set-Content a.txt .env", "write a.txt"],
    ["Get-Content .env 2>&1 > $null"],
    ["'a'.Replace('.env', 'b')"],
    ["[IO.File]::Open('.env', 'Open', 'Read')"],
  ]);
});

test("PowerShell's reads, pipes and variables are reported", () => {
  const line = "[IO.File]::ReadAllText('.env'); $env:A = '1'; 'hi' | b > out";
  const { reads, runs } = analysed(line, DISK, "powershell");
  expect(reads.map(({ path }) => short(path))).toEqual([".env"]);
  expect(runs.at(-1)).toMatchObject({ variables: { A: "1" }, output: { path: "/app/out" } });
  expect(runs.at(-1).input.text()).toBe("hi\n");
});

test.each([
  ["$env:Key", ["KEY"]],
  ['$t = $env:KEY; Write-Host "is $T"', ["t", "KEY"]],
  ["$env:KEY.Length; $env:KEY -ne $null; if ($env:KEY) { 'set' }", []],
])("%s prints these variables: %j", (line, names) => {
  const { runs } = analysed(line, DISK, "powershell");
  const printing = runs.filter(({ output }) => output.to === "conversation");
  expect(printing.flatMap(({ expands }) => expands)).toEqual(names);
});

test("a copy behind Test-Path happens only if the file is absent", () => {
  const line = "if (-not (Test-Path .env)) { cp a.txt .env }; cp a.txt .env";
  const { changes } = analysed(line, DISK, "powershell");
  expect(changes.map(({ ifAbsent }) => ifAbsent)).toEqual([true, false]);
});

test("a PowerShell list that doubles is given up, and the rest is still read", () => {
  const line = `$a = 1; ${"$a = $a, $a; ".repeat(60)}rm -r src`;
  const { changes, gaveUp } = analysed(line, DISK, "powershell");
  expect([changes.length, gaveUp[0].cause]).toEqual([1, "size"]);
});

test("PowerShell that does not pair up is still read, and is reported", () => {
  const { changes, gaveUp } = analysed("if ($a) { rm -r src", DISK, "powershell");
  expect([changes.length, gaveUp[0].cause]).toEqual([1, "syntax"]);
});

describe("cmd, started from a POSIX shell", () => {
  changesTable([
    [`cmd /c "if exist out rd /s /q out"`, "delete out (all)"],
    [`cmd.exe /d /c 'if not "%A%"=="" (echo a) else (@RD/S/Q "my out")'`, "delete my out (all)"],
    ["cmd //c rmdir //s //q out", "delete out (all)"],
    ["cmd /c 'cd /d sub && del /s *.o >nul'", "delete sub/*.o (all)"],
    ["cmd /c 'for /d %d in (*) do rd /s /q %d'", "delete … (all)"],
    ["cmd /c 'for /r %f in (*.o) do del %f'", "delete … (some)"],
    ["cmd /c 'echo A=1>>.env'", "write .env"],
    ["cmd /c 'echo rd /s /q out'"],
    ["cmd /c 'if exist out rd out'"],
  ]);
});
