export const EXIT = { done: 0, nothingFound: 1, badInput: 2, worldFailed: 3, interrupted: 130 } as const;
