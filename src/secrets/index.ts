// Which files and values are secret, and hiding them.

export { envSettings, harmlessIn, withValuesHidden } from "./env-file.ts";
export { isEnvFile, isOfSecretKind, mayHoldLogin } from "./files.ts";
export { agentLogins, isSecretFile, type KnownSecret } from "./known.ts";
export { placeholderOf } from "./mask.ts";
export { redact } from "./redaction/index.ts";
export { holdsLogin } from "./values.ts";
