// Draws a scene with three.js: from outside, and through the robot's eye. It draws only when something changes.
import { Box3, BufferGeometry, DirectionalLight, GridHelper, Group, HemisphereLight, LineBasicMaterial } from 'three';
import { LineSegments, Mesh, PerspectiveCamera, PlaneGeometry, Scene, ShadowMaterial, Sphere } from 'three';
import { Vector3, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Picture, PicturedBody } from '../../../worlds/physics/picture.js';
import type { Size } from '../hooks.js';
import { aim, regionFor } from './framing.js';
import { ACCENT, FIELD_OF_VIEW, modelOf, robotModel } from './models.js';

const VIEW_DEGREES = 32;
const INSET_MARGIN = 8;
/** The room that a short name needs. One that would cover another is left out. */
const TAG = { width: 26, height: 11 };

export interface Showing {
  readonly picture: Picture;
  /** The bodies that the readings mention. */
  readonly seen: ReadonlySet<string>;
  readonly marked: ReadonlySet<string>;
}

/** Where a body's name goes, in pixels. */
export interface Tag {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  /** Whether the body is too small to hold its name. */
  readonly beside: boolean;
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
  /** The robot and its lines of sight, which its own eye does not see. */
  private readonly robot = new Group();
  private readonly rays = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: ACCENT }));
  private framed?: Box3;
  private shown?: Showing & Size;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly onDrawn: (tags: Tag[]) => void,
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
      this.robot,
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
    const { picture, seen, marked } = showing;
    if (size.width !== this.shown?.width || size.height !== this.shown.height) {
      this.renderer.setSize(size.width, size.height, false);
      this.camera.aspect = size.width / size.height;
      this.framed = undefined;
    }
    this.shown = undefined;
    this.bodies.clear();
    for (const body of picture.bodies) this.bodies.add(modelOf(body, marked.has(body.name)));
    const { radius } = this.frame(picture);
    this.robot.clear();
    if (picture.robot) {
      const eye = new Vector3(...picture.robot.at);
      const model = robotModel(eye.y, Math.min(0.4, 0.16 * radius), Math.min(0.9, 0.5 * radius));
      model.position.set(eye.x, 0, eye.z);
      model.rotation.y = -picture.robot.heading;
      const ends = picture.bodies.filter(({ name }) => seen.has(name)).flatMap(({ at }) => [eye, new Vector3(...at)]);
      this.rays.geometry.dispose();
      this.rays.geometry = new BufferGeometry().setFromPoints(ends);
      this.robot.add(model, this.rays);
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
  private frame({ robot }: Picture): Sphere {
    const scene = new Box3().setFromObject(this.bodies);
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
    const { picture, seen, marked, width, height } = this.shown;
    const view = (camera: PerspectiveCamera, left: number, bottom: number, size: Size): void => {
      this.renderer.setViewport(left, bottom, size.width, size.height);
      this.renderer.setScissor(left, bottom, size.width, size.height);
      this.renderer.setScissorTest(true);
      this.robot.visible = camera === this.camera;
      this.renderer.render(this.scene, camera);
    };
    view(this.camera, 0, 0, this.shown);
    const inset = Stage.insetOf(this.shown);
    if (picture.robot) view(this.eye, width - inset.width - INSET_MARGIN, height - inset.height - INSET_MARGIN, inset);
    const named = picture.bodies.filter(({ name }) => seen.has(name) || marked.has(name));
    const tags: Tag[] = [];
    for (const body of named.sort((a, b) => Number(marked.has(b.name)) - Number(marked.has(a.name)))) {
      const tag = this.tagOf(body, picture.bodies, { width, height });
      if (tags.every(({ x, y }) => Math.abs(x - tag.x) > TAG.width || Math.abs(y - tag.y) > TAG.height)) tags.push(tag);
    }
    this.onDrawn(tags);
  }

  /** A small body has its name beside it, unless it would be taken for a neighbour's there. */
  private tagOf({ name, at, size }: PicturedBody, all: readonly PicturedBody[], { width, height }: Size): Tag {
    const onScreen = (place: Vector3): { x: number; y: number } => {
      const { x, y } = place.project(this.camera);
      return { x: ((1 + x) / 2) * width, y: ((1 - y) / 2) * height };
    };
    const rightwards = new Vector3().setFromMatrixColumn(this.camera.matrixWorld, 0);
    const centre = onScreen(new Vector3(...at));
    const side = onScreen(new Vector3(...at).addScaledVector(rightwards, Math.min(...size) / 2));
    const isInTheWay = (other: PicturedBody): boolean => {
      const { x, y } = onScreen(new Vector3(...other.at));
      return x > side.x && x < side.x + TAG.width && Math.abs(y - centre.y) < TAG.height;
    };
    const beside = 2 * (side.x - centre.x) < TAG.width && !all.some(isInTheWay);
    return { name, beside, x: (beside ? side : centre).x, y: centre.y };
  }
}
