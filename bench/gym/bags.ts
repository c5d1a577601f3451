import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, statSync, writeSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from '@foxglove/rosmsg';
import { MessageWriter } from '@foxglove/rosmsg2-serialization';
import zstd from '@foxglove/wasm-zstd';
import { McapWriter } from '@mcap/core';
import type { Summary } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import { percent } from '../../src/views/words.js';
import { measureWundt, printTable } from '../measure.js';

const TYPES = {
  '/cmd': 'float64 speed',
  '/odom': 'float64 x\nfloat64[36] covariance',
  '/imu': 'float64[37] values',
  '/camera': 'uint8[] data',
};
/** A tick is a step of the IMU. */
const TICKS = { aSecond: 200, command: 20, odometry: 4 };
const FRAME_BYTES = 100_000;

export interface Sent {
  readonly topic: string;
  readonly time: bigint;
  readonly value: object;
}

/** `types` has the definition of each topic's messages. It stops early once the file has `mostBytes`. */
export async function writeBag(
  file: string,
  types: Readonly<Record<string, string>>,
  messages: Iterable<Sent>,
  { mostBytes = Infinity, chunkSize = 2 ** 20, isPacked = false } = {},
): Promise<void> {
  await zstd.isLoaded;
  const descriptor = openSync(file, 'w');
  let position = 0;
  const writer = new McapWriter({
    writable: {
      position: () => BigInt(position),
      write: async (bytes) => void (position += writeSync(descriptor, bytes)),
    },
    chunkSize,
    compressChunk: isPacked ? (bytes) => ({ compression: 'zstd', compressedData: zstd.compress(bytes, 1) }) : undefined,
  });
  await writer.start({ profile: 'ros2', library: 'bench' });
  const channels = new Map<string, { channelId: number; serializer: MessageWriter }>();
  for (const [topic, text] of Object.entries(types)) {
    const schemaId = await writer.registerSchema({
      name: `demo/msg${topic}`,
      encoding: 'ros2msg',
      data: Buffer.from(text),
    });
    const channelId = await writer.registerChannel({ topic, schemaId, messageEncoding: 'cdr', metadata: new Map() });
    channels.set(topic, { channelId, serializer: new MessageWriter(parse(text, { ros2: true })) });
  }
  for (const { topic, time, value } of messages) {
    if (position >= mostBytes) break;
    const { channelId, serializer } = channels.get(topic)!;
    await writer.addMessage({
      channelId,
      sequence: 0,
      logTime: time,
      publishTime: time,
      data: serializer.writeMessage(value),
    });
  }
  await writer.end();
  closeSync(descriptor);
}

/** A cart on a rail, which is given a speed ten times a second. */
function* drive(hasCamera: boolean): Generator<Sent> {
  const random = new Random(1);
  const [covariance, values] = [new Float64Array(36), new Float64Array(37)];
  let [x, speed] = [0, 0];
  for (let tick = 0; ; tick++) {
    const time = BigInt(tick) * BigInt(1e9 / TICKS.aSecond);
    yield { topic: '/imu', time, value: { values: values.fill(random.between(-1, 1), 0, 3) } };
    if (tick % TICKS.odometry === 0)
      yield { topic: '/odom', time, value: { x: x + random.between(-0.001, 0.001), covariance } };
    if (tick % TICKS.command === 0) {
      speed = random.between(-1, 1);
      yield { topic: '/cmd', time, value: { speed } };
      if (hasCamera) yield { topic: '/camera', time, value: { data: randomBytes(FRAME_BYTES) } };
    }
    x += speed / TICKS.aSecond;
  }
}

export async function bags(megabytes: number): Promise<void> {
  const rows = [];
  for (const hasCamera of [true, false]) {
    const scratch = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
    try {
      const [file, out] = [join(scratch, 'cart.mcap'), join(scratch, 'run')];
      await writeBag(file, TYPES, drive(hasCamera), { mostBytes: 1e6 * megabytes, isPacked: hasCamera });
      const measured = measureWundt([
        'discover',
        '--log',
        file,
        '--command-topics',
        '/cmd',
        '--state-topics',
        '/odom',
        '--out',
        out,
      ]);
      if (measured.status !== 0) throw new Error(measured.stderr);
      const { steps, log } = JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')) as Summary;
      rows.push({
        bag: hasCamera ? 'with a camera, zstd' : 'small messages only',
        'file MB': Math.round(statSync(file).size / 1e6),
        steps,
        'held out': percent(log!.heldOut.right / log!.heldOut.steps),
        'processor s': measured.processorSeconds.toFixed(1),
        'peak MB': Math.round(measured.megabytes),
      });
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
  printTable(rows);
}
