// What a scene is built from. Each shape is of unit size, and is scaled to its body.
import { BoxGeometry, CircleGeometry, Color, ConeGeometry, CylinderGeometry, Group, Mesh, SphereGeometry } from 'three';
import { BackSide, EdgesGeometry, LineBasicMaterial, LineSegments, Vector3 } from 'three';
import { MeshBasicMaterial, MeshLambertMaterial, type BufferGeometry, type Material } from 'three';
import type { PicturedBody, PicturedGripper, Triple } from '../../../worlds/physics/picture.js';
import { softened } from '../format.js';

const SHAPES: Record<PicturedBody['shape'], BufferGeometry> = {
  box: new BoxGeometry(),
  ball: new SphereGeometry(0.5, 24, 16),
  cylinder: new CylinderGeometry(0.5, 0.5, 1, 24),
};
const EDGES: Record<PicturedBody['shape'], BufferGeometry> = {
  box: new EdgesGeometry(SHAPES.box),
  ball: new EdgesGeometry(new SphereGeometry(0.5, 8, 4)),
  cylinder: new EdgesGeometry(SHAPES.cylinder, 20),
};
const TIP = new ConeGeometry(0.5, 1, 12);
const INK = new LineBasicMaterial({ color: 'black', transparent: true, opacity: 0.3 });
export const ACCENT = '#7c6cf2';
const HALO = new MeshBasicMaterial({ color: '#ff9d1c', side: BackSide });
const SIGHT = new MeshBasicMaterial({ color: ACCENT, transparent: true, opacity: 0.16, depthWrite: false });
/** The robot's camera takes in a quarter turn. */
export const FIELD_OF_VIEW = Math.PI / 2;
const FAN = new CircleGeometry(1, 16, (Math.PI - FIELD_OF_VIEW) / 2, FIELD_OF_VIEW).rotateX(-Math.PI / 2);

/** As in the style sheet. */
const PHANTOMS = { ghost: phantom('#d6409f'), goal: phantom('#12a56f') };
/** It shows through whatever is in front. */
const TRAIL = new MeshBasicMaterial({ color: '#ff7a1a', depthTest: false, transparent: true });

function phantom(color: string): { face: Material; edge: Material } {
  return {
    face: new MeshBasicMaterial({ color, transparent: true, opacity: 0.2, depthWrite: false }),
    edge: new LineBasicMaterial({ color }),
  };
}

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
  if (shape === 'box') mesh.add(new LineSegments(EDGES.box, INK));
  if (marked) {
    const halo = new Mesh(mesh.geometry, HALO);
    halo.scale.setScalar(1.16);
    mesh.add(halo);
  }
  return mesh;
}

/** A body that is not there. It is a little larger, so that it shows around one that is. */
export function phantomOf(body: PicturedBody, kind: keyof typeof PHANTOMS): Mesh {
  const { face, edge } = PHANTOMS[kind];
  const mesh = Object.assign(modelOf(body).clear(), { material: face, castShadow: false });
  mesh.scale.multiplyScalar(kind === 'ghost' ? 1.12 : 1.05);
  return mesh.add(new LineSegments(EDGES[body.shape] ?? EDGES.box, edge));
}

export function arrowOf(from: Triple, to: Triple, thickness: number): Group {
  const way = new Vector3(...to).sub(new Vector3(...from));
  const [length, tipLength] = [way.length(), Math.min(0.6 * way.length(), 5 * thickness)];
  const [shaft, tip] = [new Mesh(SHAPES.cylinder, TRAIL), new Mesh(TIP, TRAIL)];
  shaft.scale.set(thickness, length - tipLength, thickness);
  shaft.position.y = (length - tipLength) / 2;
  tip.scale.set(3.5 * thickness, tipLength, 3.5 * thickness);
  tip.position.y = length - tipLength / 2;
  const arrow = new Group().add(shaft, tip);
  arrow.position.set(...from);
  arrow.quaternion.setFromUnitVectors(arrow.up, way.normalize());
  return arrow;
}

function part(shape: PicturedBody['shape'], colour: string, size: Triple, y: number, z = 0, x = 0): Mesh {
  return Object.assign(modelOf({ shape, colour, size, at: [x, y, z] }), { castShadow: false });
}

/** Two fingers under a wrist. `least` keeps them in sight in a large scene. */
export function gripperModel({ at, span }: PicturedGripper, least: number): Group {
  const unit = Math.max(span, least);
  const [thick, long] = [0.14 * unit, 0.6 * unit];
  const model = new Group().add(
    ...[-1, 1].map((side) =>
      part('box', '#2b2f3d', [thick, long, 2.5 * thick], long / 2, 0, (side * (span + thick)) / 2),
    ),
    part('box', ACCENT, [span + 3 * thick, 1.5 * thick, 3.5 * thick], long),
    part('cylinder', '#d5d9e2', [2 * thick, long, 2 * thick], 1.5 * long),
    part('ball', ACCENT, [3 * thick, 3 * thick, 3 * thick], 2 * long),
  );
  model.position.set(...at);
  return model;
}

/** A robot that stands at the origin and looks along `-z`, with a fan on the floor for what its camera takes in. */
export function robotModel(eyeHeight: number, width: number, reach: number): Group {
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
