// What a scene is built from. Each shape is of unit size, and is scaled to its body.
import { BoxGeometry, CircleGeometry, Color, CylinderGeometry, Group, Mesh, SphereGeometry } from 'three';
import { BackSide, EdgesGeometry, LineBasicMaterial, LineSegments } from 'three';
import { MeshBasicMaterial, MeshLambertMaterial, type BufferGeometry, type Material } from 'three';
import type { PicturedBody } from '../../../worlds/physics/picture.js';
import { softened } from '../format.js';

const SHAPES: Record<PicturedBody['shape'], BufferGeometry> = {
  box: new BoxGeometry(),
  ball: new SphereGeometry(0.5, 24, 16),
  cylinder: new CylinderGeometry(0.5, 0.5, 1, 24),
};
const EDGES = new EdgesGeometry(SHAPES.box);
const INK = new LineBasicMaterial({ color: 'black', transparent: true, opacity: 0.3 });
export const ACCENT = '#7c6cf2';
const HALO = new MeshBasicMaterial({ color: '#ff9d1c', side: BackSide });
const SIGHT = new MeshBasicMaterial({ color: ACCENT, transparent: true, opacity: 0.16, depthWrite: false });
/** The robot's camera takes in a quarter turn. */
export const FIELD_OF_VIEW = Math.PI / 2;
const FAN = new CircleGeometry(1, 16, (Math.PI - FIELD_OF_VIEW) / 2, FIELD_OF_VIEW).rotateX(-Math.PI / 2);

const materials = new Map<string, Material>();

function paint(colour: string): Material {
  if (!materials.has(colour)) materials.set(colour, new MeshLambertMaterial({ color: new Color(softened(colour)) }));
  return materials.get(colour)!;
}

export function modelOf({ shape, size, colour, at, turn }: Omit<PicturedBody, 'name'>, marked = false): Mesh {
  const mesh = new Mesh(SHAPES[shape] ?? SHAPES.box, paint(colour));
  mesh.position.set(...at);
  mesh.scale.set(...size);
  if (turn) mesh.quaternion.set(...turn);
  mesh.castShadow = true;
  // Or two boxes of one colour would look like one.
  if (shape === 'box') mesh.add(new LineSegments(EDGES, INK));
  if (marked) {
    const halo = new Mesh(mesh.geometry, HALO);
    halo.scale.setScalar(1.16);
    mesh.add(halo);
  }
  return mesh;
}

/** A robot that stands at the origin and looks along `-z`, with a fan on the floor for what its camera takes in. */
export function robotModel(eyeHeight: number, width: number, reach: number): Group {
  const part = (shape: PicturedBody['shape'], colour: string, size: PicturedBody['size'], y: number, z = 0): Mesh =>
    Object.assign(modelOf({ shape, colour, size, at: [0, y, z] }), { castShadow: false });
  const head = 0.7 * width;
  const fan = new Mesh(FAN, SIGHT);
  fan.scale.setScalar(reach);
  fan.position.y = 0.004;
  return new Group().add(
    part('cylinder', ACCENT, [width, 0.25 * width, width], 0.125 * width),
    part('cylinder', '#d5d9e2', [0.5 * width, eyeHeight, 0.5 * width], eyeHeight / 2),
    part('ball', '#ffffff', [head, head, head], eyeHeight),
    part('ball', '#2b2f3d', [0.7 * head, 0.45 * head, 0.6 * head], eyeHeight + 0.05 * head, -0.27 * head),
    fan,
  );
}
