// Draws a scene with three.js: from outside, and through the robot's eye. It draws only when something changes.
import { Box3, BufferGeometry, DirectionalLight, GridHelper, Group, HemisphereLight, LineBasicMaterial } from 'three';
import { LineSegments, Mesh, PerspectiveCamera, PlaneGeometry, Scene, ShadowMaterial, Sphere } from 'three';
import { Vector3, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Picture, PicturedBody, Triple } from '../../../worlds/physics/picture.js';
import type { Size } from '../hooks.js';
import { aim, regionFor } from './framing.js';
import { hasMoved } from './ghosts.js';
import { ACCENT, arrowOf, FIELD_OF_VIEW, gripperModel, modelOf, phantomOf, robotModel } from './models.js';
import type { Spot } from './tags.js';

const VIEW_DEGREES = 32;
const INSET_MARGIN = 8;

export interface Showing {
  readonly picture: Picture;
  /** Before the step. */
  readonly earlier?: Picture;
  /** The bodies where the agent expected them. */
  readonly ghosts: readonly PicturedBody[];
  /** The bodies that the readings mention. */
  readonly seen: ReadonlySet<string>;
  readonly marked: ReadonlySet<string>;
}

export class Stage {
  private readonly renderer: WebGLRenderer;
  private readonly controls: OrbitControls;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(VIEW_DEGREES);
  private readonly eye = new PerspectiveCamera(50, 4 / 3, 0.03, 50);
  private readonly sun = new DirectionalLight('white', 1.7);
  private readonly floor = new Group();
  private readonly bodies = new Group();
  /** What the robot's own eye does not see: itself, its lines of sight, and what is only expected or wanted. */
  private readonly overlay = new Group();
  private readonly rays = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: ACCENT }));
  private framed?: Box3;
  private shown?: Showing & Size;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onDrawn: (spots: Spot[]) => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, alpha: true, antialias: true });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.sun.castShadow = true;
    const ground = new Mesh(
      new PlaneGeometry(4, 4).rotateX(-Math.PI / 2),
      new ShadowMaterial({ opacity: 0.16, depthWrite: false }),
    );
    ground.receiveShadow = true;
    const grid = new GridHelper(4, 24, '#8890a4', '#8890a4');
    Object.assign(grid.material, { transparent: true, opacity: 0.2 });
    this.floor.add(ground, grid);
    this.scene.add(
      new HemisphereLight('white', '#8088a0', 1.9),
      this.sun,
      this.sun.target,
      this.floor,
      this.bodies,
      this.overlay,
    );
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.maxPolarAngle = 0.48 * Math.PI;
    this.controls.addEventListener('change', () => this.draw());
    // A finger must still be able to scroll the page.
    canvas.style.touchAction = 'pan-y';
  }

  static insetOf({ width }: Size): Size {
    const across = Math.round(Math.min(0.24 * width, 240));
    return { width: across, height: Math.round(0.75 * across) };
  }

  show(showing: Showing, size: Size): void {
    const { picture, earlier, ghosts, seen, marked } = showing;
    if (size.width !== this.shown?.width || size.height !== this.shown.height) {
      this.renderer.setSize(size.width, size.height, false);
      this.camera.aspect = size.width / size.height;
      this.framed = undefined;
    }
    this.shown = undefined;
    this.bodies.clear();
    this.overlay.clear();
    // The physics knows a robot as a plain body.
    const hull = picture.bodies.find(({ name }) => name === picture.robot?.name);
    for (const body of picture.bodies) if (body !== hull) this.bodies.add(modelOf(body, marked.has(body.name)));
    const extent = new Box3().setFromObject(this.bodies).getSize(new Vector3()).length();
    for (const gripper of picture.grippers ?? []) this.overlay.add(gripperModel(gripper, Math.max(0.1, 0.06 * extent)));
    for (const body of picture.goal ?? []) this.overlay.add(phantomOf(body, 'goal'));
    for (const body of ghosts) this.overlay.add(phantomOf(body, 'ghost'));
    const { radius } = this.frame(picture);
    const origins = new Map(earlier && thingsIn(earlier).map((thing) => [thing.name, thing]));
    for (const thing of thingsIn(picture)) {
      const origin = origins.get(thing.name);
      if (origin && hasMoved(origin, thing)) this.overlay.add(arrowOf(origin.at, thing.at, 0.014 * radius));
    }
    if (picture.robot) {
      const eye = new Vector3(...picture.robot.at);
      const width = hull?.size[0] ?? Math.min(0.4, 0.16 * radius);
      const model = robotModel(Math.max(eye.y, width), width, Math.min(0.9, 0.5 * radius));
      model.position.set(eye.x, 0, eye.z);
      model.rotation.y = -picture.robot.heading;
      const ends = picture.bodies.filter(({ name }) => seen.has(name)).flatMap(({ at }) => [eye, new Vector3(...at)]);
      this.rays.geometry.dispose();
      this.rays.geometry = new BufferGeometry().setFromPoints(ends);
      this.overlay.add(model, this.rays);
      this.eye.position.copy(eye);
      this.eye.rotation.set(-0.15, -picture.robot.heading, 0, 'YXZ');
      this.eye.fov = (360 / Math.PI) * Math.atan(Math.tan(FIELD_OF_VIEW / 2) / this.eye.aspect);
      this.eye.updateProjectionMatrix();
    }
    this.shown = { ...showing, ...size };
    this.renderer.shadowMap.needsUpdate = true;
    this.draw();
  }

  dispose(): void {
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  /** Aims the camera and the light at the scene, unless it is much as it was. */
  private frame({ robot, places = [] }: Picture): Sphere {
    const scene = new Box3().setFromObject(this.bodies).expandByObject(this.overlay);
    for (const { at } of places) scene.expandByPoint(new Vector3(...at));
    if (robot || scene.isEmpty()) scene.expandByPoint(new Vector3(...(robot?.at ?? [])));
    const region = regionFor(scene, this.framed);
    const whole = region.getBoundingSphere(new Sphere());
    if (region === this.framed) return whole;
    const { center, radius } = whole;
    aim(this.camera, (this.framed = region));
    this.controls.target.copy(center);
    this.controls.update();
    this.floor.position.set(center.x, 0, center.z);
    this.floor.scale.setScalar(radius);
    this.sun.position.copy(center).addScaledVector(new Vector3(-0.5, 1.5, 0.8), 2 * radius);
    this.sun.target.position.copy(center);
    const reach = 1.3 * radius;
    Object.assign(this.sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 8 * radius,
    }).updateProjectionMatrix();
    return whole;
  }

  private draw(): void {
    if (!this.shown) return;
    const { picture, width, height } = this.shown;
    const view = (camera: PerspectiveCamera, left: number, bottom: number, size: Size): void => {
      this.renderer.setViewport(left, bottom, size.width, size.height);
      this.renderer.setScissor(left, bottom, size.width, size.height);
      this.renderer.setScissorTest(true);
      this.overlay.visible = camera === this.camera;
      this.renderer.render(this.scene, camera);
    };
    view(this.camera, 0, 0, this.shown);
    const inset = Stage.insetOf(this.shown);
    if (picture.robot) view(this.eye, width - inset.width - INSET_MARGIN, height - inset.height - INSET_MARGIN, inset);
    const { bodies, places = [], grippers = [], robot } = picture;
    const spotOf = (name: string, at: Triple, across = 0): Spot => {
      const rightwards = new Vector3().setFromMatrixColumn(this.camera.matrixWorld, 0);
      const side = new Vector3(...at).addScaledVector(rightwards, across / 2).project(this.camera);
      const { x, y } = new Vector3(...at).project(this.camera);
      return { name, x: ((1 + x) / 2) * width, y: ((1 - y) / 2) * height, radius: ((side.x - x) / 2) * width };
    };
    this.onDrawn([
      ...bodies.flatMap(({ name, at, size, scenery }) =>
        scenery || name === robot?.name ? [] : spotOf(name, at, Math.min(...size)),
      ),
      ...grippers.flatMap(({ name, at: [x, y, z], span }) => (name ? spotOf(name, [x, y + 1.2 * span, z]) : [])),
      ...places.map(({ name, at }) => spotOf(name, at)),
    ]);
  }
}

/** All that can move by itself or be moved. */
function thingsIn({ bodies, robot }: Picture): { name: string; at: Triple }[] {
  return robot ? [...bodies.filter(({ name }) => name !== robot.name), robot] : [...bodies];
}
