import type { Command } from 'commander';

export function addLearnCommand(program: Command): void {
  void program;
}
