const SECRET = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;

/** The environment for a child process: everything but the variables whose names suggest a secret. */
export function withoutSecrets(): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => !SECRET.test(name) || name.startsWith("GIT_CONFIG_KEY_"));
  return Object.fromEntries(kept) as Record<string, string>;
}
