import { termKey } from '../../../logic/canonical.js';
import { memo } from '../../../logic/collections.js';
import { argsOf, isVariable, substitute, type Literal } from '../../../logic/term.js';
import { BLANK } from './patterns.js';

/** A pattern that may hold of a percept, or of an action's entity. */
export interface Feature {
  readonly body: readonly Literal[];
  /** If present, the subject is this argument of the action, and `plain` says the same of some entity or other. */
  readonly argument?: number;
  readonly plain?: number;
}

/** Numbers features as they turn up. */
export class Features {
  readonly all: Feature[] = [];
  private readonly ids = new Map<string, number>();

  constructor(known: readonly Feature[] = []) {
    for (const feature of known) this.idOf(feature);
  }

  of(body: readonly Literal[]): number {
    return this.idOf({ body: body.length === 1 ? [substitute(body[0], () => BLANK)] : body });
  }

  ofArgument(argument: number, body: readonly Literal[]): number {
    return this.idOf({ body, argument, plain: this.of(body) });
  }

  plainOf(id: number): number {
    return this.all[id].plain ?? id;
  }

  size(id: number): number {
    return this.all[id].body.length;
  }

  /** Whether it only says that some relation holds, whatever the attributes. */
  isRelation(id: number): boolean {
    return this.size(id) === 1 && argsOf(this.all[id].body[0]).every(isVariable);
  }

  /** Whether it is about an entity that is singled out, by a relation or by the action. */
  isAnchored(id: number): boolean {
    const { body, argument } = this.all[id];
    return argument !== undefined || (body.length > 1 && body.some((goal) => argsOf(goal).every(isVariable)));
  }

  private idOf(feature: Feature): number {
    const key = `${feature.argument} ${feature.body.map((goal) => termKey(goal)).join()}`;
    return memo(this.ids, key, () => this.all.push(feature) - 1);
  }
}
