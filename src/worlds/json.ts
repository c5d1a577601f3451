/** Far more than a theory needs, and far less than would overflow the stack of whatever walks it. */
const DEEPEST = 500;
const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('"\\[]{}', (sign) =>
  sign.charCodeAt(0),
);

/** As `JSON.parse`, but what is nested too deeply is a `SyntaxError` too. */
export function parseJson(text: string): unknown {
  if (isDeeperThan(DEEPEST, text)) throw new SyntaxError(`its JSON is nested more than ${DEEPEST} deep`);
  return JSON.parse(text);
}

export function isDeeperThan(deepest: number, text: string): boolean {
  if (text.length <= deepest) return false;
  for (let i = 0, depth = 0, isQuoted = false; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === QUOTE) isQuoted = !isQuoted;
    else if (isQuoted) i += Number(code === BACKSLASH);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if ((code === OPEN_LIST || code === OPEN_OBJECT) && ++depth > deepest) return true;
  }
  return false;
}
