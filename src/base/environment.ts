const SECRET = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;

const keyVariables = new Set<string>();

/** Keeps variables that hold a model's key from every later child process, whatever they are called. */
export function markAsSecret(names: readonly string[]): void {
  for (const name of names) keyVariables.add(name);
}

/** The environment for a child process: everything but the variables that are marked as secrets or named like them. */
export function withoutSecrets(): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => !SECRET.test(name) || name.startsWith("GIT_CONFIG_KEY_"));
  return Object.fromEntries(kept.filter(([name]) => !keyVariables.has(name))) as Record<string, string>;
}
