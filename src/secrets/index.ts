export { redact } from "./redaction/index.ts";
