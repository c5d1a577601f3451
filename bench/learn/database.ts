import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import startSqlite, { type Database } from 'sql.js';
import { indices } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { reportFigure } from '../figures/report.js';
import { measureWundt, printTable } from '../measure.js';
import { folderOf } from './process.js';
import { report } from './setup.js';

type Tables = Record<string, Record<string, string | number>[]>;

/** A million rows. A customer is at risk who has three tickets, or ordered eight or more of a garden product. */
function shop(): { tables: Tables; atRisk: Set<number> } {
  const random = new Random(1);
  const rows = <T>(count: number, row: () => T): ({ id: number } & T)[] =>
    indices(count).map((id) => ({ id, ...row() }));
  const categories = ['garden', 'books', 'toys', 'food', 'tools', 'music', 'sport', 'office'];
  const products = rows(5000, () => ({ category: random.pick(categories), price: 1 + random.int(200) }));
  const orders = rows(300_000, () => ({ customer_id: random.int(50_000), channel: random.pick(['web', 'shop']) }));
  const items = rows(600_000, () => ({
    order_id: random.int(orders.length),
    product_id: random.int(products.length),
    quantity: 1 + random.int(10),
  }));
  const tickets = rows(45_000, () => ({ customer_id: random.int(50_000), minutes: 1 + random.int(90) }));

  const counts = indices(50_000).fill(0);
  for (const ticket of tickets) counts[ticket.customer_id]++;
  const atRisk = new Set(indices(counts.length).filter((id) => counts[id] >= 3));
  for (const item of items)
    if (item.quantity >= 8 && products[item.product_id].category === 'garden')
      atRisk.add(orders[item.order_id].customer_id);
  const customers = rows(counts.length, () => ({
    age: 18 + random.int(60),
    region: random.pick(['north', 'south', 'east', 'west']),
  })).map((customer) => ({ ...customer, at_risk: atRisk.has(customer.id) ? 'yes' : 'no' }));
  return { tables: { customers, orders, items, products, tickets }, atRisk };
}

/** It declares no keys, and has an index for each join. */
async function databaseOf(tables: Tables): Promise<Database> {
  const database = new (await startSqlite()).Database();
  database.run('BEGIN');
  for (const [name, rows] of Object.entries(tables)) {
    const columns = Object.keys(rows[0]);
    database.run(`CREATE TABLE ${name} (${columns.join()})`);
    const insert = database.prepare(`INSERT INTO ${name} VALUES (${columns.map(() => '?').join()})`);
    for (const row of rows) insert.run(Object.values(row));
    for (const key of columns.filter((column) => column.endsWith('id')))
      database.run(`CREATE INDEX ${name}_${key} ON ${name} (${key})`);
  }
  return database.run('COMMIT');
}

/** Time and memory on five tables. SQLite runs the learned query, and its rows are compared with the true ones. */
export async function benchDatabase(): Promise<void> {
  const { tables, atRisk } = shop();
  const database = await databaseOf(tables);
  const file = join(folderOf({}), 'shop.db');
  writeFileSync(file, database.export());
  const csvFiles = Object.entries(tables).map(([name, rows]) => [
    `${name}.csv`,
    [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n'),
  ]);
  const runs = [
    { source: 'SQLite', ...measureWundt(['learn', file, '--target', 'customers.at_risk', '--sql']) },
    {
      source: 'CSV',
      ...measureWundt(['learn', folderOf(Object.fromEntries(csvFiles)), '--target', 'customers.at_risk']),
    },
  ];
  printTable(
    runs.map(({ source, seconds, processorSeconds, megabytes, status }) => ({
      source,
      s: seconds.toFixed(1),
      'processor s': processorSeconds.toFixed(1),
      MB: Math.round(megabytes),
      status: status ?? 'killed',
    })),
  );
  console.log(runs[1].stdout);
  const found = database.exec(runs[0].stdout)[0]?.values.flat() ?? [];
  const isExact = found.length === atRisk.size && found.every((id) => atRisk.has(Number(id)));
  report('The query gives the true rows', `${found.length} rows for ${atRisk.size}`, isExact);
  const [seconds, megabytes] = (['seconds', 'megabytes'] as const).map((key) => Math.max(runs[0][key], runs[1][key]));
  reportFigure('learn/database', {
    result: `${seconds.toFixed(0)} s, ${Math.round(megabytes)} MB`,
    isMet: isExact && runs.every(({ status }) => status === 0) && seconds < 60 && megabytes < 2048,
  });
}
