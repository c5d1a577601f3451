const SHORT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

/** `0.25`, `12.3K`. */
export function short(value: number): string {
  return SHORT.format(value).replace('-', '−');
}

const PAINTS = new Map([
  ['red', '#e5484d'],
  ['green', '#3fb27f'],
  ['blue', '#4b7bec'],
  ['yellow', '#f5c542'],
  ['grey', '#9aa1ad'],
]);

/** The commonest colours are softer than CSS has them. */
export function softened(colour: string): string {
  return PAINTS.get(colour) ?? colour;
}

/** As an image, an SVG runs no script and loads nothing. */
export function svgSource(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Prolog text in which a long fraction has only the digits that a reader wants. */
export function tidy(text: string): string {
  return text.replaceAll(/\b\d+\.\d{5,}(e-?\d+)?/g, (number) => String(Number(Number(number).toFixed(4))));
}
