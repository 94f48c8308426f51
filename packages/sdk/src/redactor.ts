const REDACTED = "[redacted]";
const URL_CREDENTIALS = /(?<=:\/\/)[^\s/?#"]+(?=@)/g;

/** A shorter secret is removed only where it stands alone, or it would eat into ordinary words. */
const SHORT = 6;

export interface Redaction {
  /** Removes only the known secrets, and keeps any other credentials in addresses. */
  knownOnly?: boolean;
}

/**
 * Removes known secrets from text, in the forms that they take in addresses and JSON.
 *
 * @example new Redactor([settings.token]).redact(error.message);
 */
export class Redactor {
  readonly #forms = new Set<string>();
  #pattern: RegExp | undefined;

  constructor(secrets: string[]) {
    this.add(secrets);
  }

  add(secrets: string[]): void {
    for (const form of secrets.filter((secret) => secret.trim()).flatMap(formsOf)) {
      this.#forms.add(form);
    }
    // Longest first: one secret may be the start of another.
    const patterns = [...this.#forms].sort((a, b) => b.length - a.length).map(patternOf);
    this.#pattern = patterns.length > 0 ? new RegExp(patterns.join("|"), "g") : undefined;
  }

  redact(text: string, { knownOnly = false }: Redaction = {}): string {
    const known = this.#pattern ? text.replace(this.#pattern, REDACTED) : text;
    return knownOnly ? known : known.replace(URL_CREDENTIALS, REDACTED);
  }
}

function formsOf(secret: string): string[] {
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
  // The round trip replaces lone surrogates, which the URL encoders throw on.
  const wellFormed = Buffer.from(secret).toString();
  const inUrls = [
    encodeURIComponent(wellFormed),
    encodeURI(wellFormed),
    new URLSearchParams({ s: wellFormed }).toString().slice("s=".length),
  ];
  return [
    secret,
    escaped(secret),
    escaped(escaped(secret)),
    escaped(secret).replaceAll("/", "\\/"),
    ...inUrls,
    ...inUrls.map((form) => form.replace(/%[\dA-F]{2}/g, (code) => code.toLowerCase())),
  ];
}

function patternOf(form: string): string {
  const literal = form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return form.length < SHORT ? `(?<![\\w-])${literal}(?![\\w-])` : literal;
}
