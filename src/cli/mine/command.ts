import type { Command } from 'commander';

export function addMineCommand(program: Command): void {
  void program;
}
