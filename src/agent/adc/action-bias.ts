import type { Settings } from './settings.js';

/** Each action's `value_a`: how well it has done at leading somewhere new or known. It guides the agent where it is lost. */
export class ActionBias {
  private readonly values = new Map<string, number>();

  constructor(private readonly settings: Pick<Settings, 'inc' | 'dec'>) {}

  of(action: string): number {
    return this.values.get(action) ?? 0;
  }

  record(action: string, useful: boolean): void {
    const value = this.of(action) + (useful ? this.settings.inc : -this.settings.dec);
    this.values.set(action, Math.min(1, Math.max(0, value)));
  }
}
