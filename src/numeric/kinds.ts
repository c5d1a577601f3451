export const MODEL_KINDS = ['tree', 'm5', 'rules', 'quin', 'pade', 'q2', 'equation'] as const;

export type ModelKind = (typeof MODEL_KINDS)[number];
