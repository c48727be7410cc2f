// Words to a line for a POSIX shell, and back.

export function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Quotes of either kind keep spaces. Nothing is expanded. */
export function split(line: string): string[] {
  const quotation = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(line.replace(quotation, ""))) {
    throw new Error("a quotation mark under More flags is not closed");
  }
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(quotation, "$1$2"));
}
