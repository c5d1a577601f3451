import { printParseErrorCode, type ParseErrorCode } from 'jsonc-parser';

/** `not valid JSON: comma expected`. */
export function jsonFaultText(code: ParseErrorCode): string {
  return `not valid JSON:${printParseErrorCode(code).replace(/[A-Z]/g, ' $&').toLowerCase()}`;
}
