// Among many actions, only a few are weighed in each state, or a step would cost as much as there are actions.

/** Up to so many actions, all are weighed. Of more, some for what they last promised, and some in their turn. */
const [ALL, PROMISING, IN_TURN] = [24, 4, 4];

export class Rota {
  /** The actions that had a telling try when they were last weighed. At first that is all of them. */
  private readonly promising: Set<string>;
  private turn = 0;

  constructor(private readonly actions: readonly string[]) {
    this.promising = new Set(actions);
  }

  get isLong(): boolean {
    return this.actions.length > ALL;
  }

  next(): readonly string[] {
    const { actions } = this;
    if (!this.isLong) return actions;
    const some = new Set<string>();
    for (const action of this.promising) if (some.add(action).size >= PROMISING) break;
    for (let i = 0; i < IN_TURN; i++) some.add(actions[this.turn++ % actions.length]);
    return [...some];
  }

  /** After the action was weighed in the present state. */
  note(action: string, isPromising: boolean): void {
    if (isPromising) this.promising.add(action);
    else this.promising.delete(action);
  }
}
