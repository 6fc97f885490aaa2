import { HOOKKIT } from "./program/all.ts";
import { main } from "./run.ts";

main(HOOKKIT, "hookkit");
