const SHORT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

/** `0.25`, `12.3K`. */
export function short(value: number): string {
  return SHORT.format(value).replace('-', '−');
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString('en-US');
}
