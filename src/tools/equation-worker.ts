// One of the threads of equation-threads.ts.
import type { Found } from '../numeric/equations/find.js';
import { searchShare, type Search } from './equation-threads.js';
import { serveThread } from './threads.js';

await serveThread<Search, number, Found>((search) => (seed) => searchShare(search, seed));
