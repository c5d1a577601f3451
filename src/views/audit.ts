// An audit, for people.
import type { Audit, Finding } from '../agent/audit.js';
import { counted, whole, wrapped } from './words.js';

const WIDTH = 100;

export function accuracySentence(audit: Omit<Audit, 'open'>): string {
  const { steps, recorded, isSample, right, allowed, changing, changingRight } = audit;
  if (steps === 0) return 'No step is on record, so the theory is untested.';
  const scope = isSample ? `In a fair sample of the ${counted(recorded, 'step')} on record, the` : 'The';
  const chance = allowed > right ? ` Its chances allow ${whole(allowed - right)} more.` : '';
  const changes = `${whole(changingRight)} of the ${whole(changing)} that changed something`;
  return `${scope} theory predicts ${whole(right)} of ${counted(steps, 'step')}, and ${changes}.${chance}`;
}

/** `most` cuts the list short. */
export function openLines(open: readonly Finding[], most = Infinity): string[] {
  if (open.length === 0) return [];
  const items = open.slice(0, most).flatMap(({ text }) => wrapped(text, WIDTH, '  - ', '    '));
  return ['', 'Open:', ...items, ...(open.length > most ? [`  and ${open.length - most} more`] : [])];
}

export function auditLines(audit: Audit): string[] {
  return [...wrapped(accuracySentence(audit), WIDTH, ''), ...openLines(audit.open)];
}
