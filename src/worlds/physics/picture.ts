// What a physics world gives as `render`. It is plain JSON, and needs no physics engine to draw.

/** Metres, to the millimetre. `y` points up, and the floor is at 0. */
export type Triple = readonly [x: number, y: number, z: number];

export interface PicturedBody {
  /** As in the facts. */
  readonly name: string;
  /** A cylinder stands upright. */
  readonly shape: 'box' | 'ball' | 'cylinder';
  /** From side to side. */
  readonly size: Triple;
  /** A name in CSS. */
  readonly colour: string;
  /** Its centre. */
  readonly at: Triple;
  /** A quaternion, absent if the body is not turned. */
  readonly turn?: readonly [x: number, y: number, z: number, w: number];
}

export interface PicturedRobot {
  readonly name: string;
  /** Its eye. */
  readonly at: Triple;
  /** 0 is north (`-z`), and a quarter turn to the right adds π/2. */
  readonly heading: number;
}

export interface Picture {
  /** After a reset, all but the floor. After a step, those that the step changed, which keeps the record small. */
  readonly bodies: readonly PicturedBody[];
  /** The bodies that the step took away. */
  readonly gone?: readonly string[];
  readonly robot?: PicturedRobot;
}
