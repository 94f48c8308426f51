/** Applies NO_PROXY by the same rules as undici, which does not export them. */
export function isExempt(noProxy: string, host: string, port: number): boolean {
  const name = host.includes(":") ? `[${host}]` : host.toLowerCase();
  const entries = noProxy.toLowerCase().split(/[,\s]+/);
  return (
    noProxy === "*" ||
    entries.some((entry) => {
      const domain = entry.replace(/^\*?\./, "");
      return domain && [name, `${name}:${port}`].some((one) => `.${one}`.endsWith(`.${domain}`));
    })
  );
}
