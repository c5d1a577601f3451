import { expect, test } from 'vitest';
import { modelled } from './worlds.js';

test('a reading for which two laws work out a value keeps one in an imagined step, and has both in one that is checked', () => {
  const { simulator, situation, atoms, shown } = modelled(
    'level/2',
    `law(fill, [level(T, New)], [level(T, Old)]) :- level(T, Old), New is Old + 1.
     law(fill, [level(T, New)], [level(T, Old)]) :- level(T, Old), Old > 4, New is Old * 2.`,
  );
  const [{ state }, [fill]] = [situation('level(a, 1). level(b, 5).'), atoms('fill.')];
  const next = simulator.next(state, fill);
  expect(shown(next.atoms())).toBe('level(a,2) level(b,6)');
  expect(shown(simulator.prospects(state, fill, next)[0].state.atoms())).toBe('level(a,2) level(b,6) level(b,10)');
});
