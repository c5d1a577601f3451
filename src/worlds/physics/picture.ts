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
  /** No fact will ever mention it, so its name is not shown. */
  readonly scenery?: true;
}

export interface PicturedRobot {
  readonly name: string;
  /** Its eye. */
  readonly at: Triple;
  /** 0 is north (`-z`), and a quarter turn to the right adds π/2. */
  readonly heading: number;
}

/** It reaches down from above. */
export interface PicturedGripper {
  /** If the facts name it. */
  readonly name?: string;
  /** Midway between its fingertips. */
  readonly at: Triple;
  /** From one finger to the other. */
  readonly span: number;
}

/** What holds for a whole episode. Only the picture of a reset has it. */
export interface Setting {
  /** Where the goal wants bodies to be. */
  readonly goal?: readonly PicturedBody[];
  /** In words, for a task that the world rewards and does not state. */
  readonly task?: string;
  /** What the facts name, and is no body. */
  readonly places?: readonly { readonly name: string; readonly at: Triple }[];
}

export interface Picture extends Setting {
  /** After a reset, all but the floor. After a step, those that the step changed, which keeps the record small. */
  readonly bodies: readonly PicturedBody[];
  /** The bodies that the step took away. */
  readonly gone?: readonly string[];
  readonly robot?: PicturedRobot;
  readonly grippers?: readonly PicturedGripper[];
}
