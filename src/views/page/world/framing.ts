// Where the camera stands, so that a scene fills the view.
import { Box3, Vector3, type PerspectiveCamera } from 'three';

/** The share of its size that is left free around a scene, so that the view need not jump at each step. */
const SLACK = 0.08;

/** The region to show. It stays `old` while that holds the scene and is not far too large. */
export function regionFor(scene: Box3, old?: Box3): Box3 {
  const sizeOf = (box: Box3): number => box.getSize(new Vector3()).length();
  if (old?.containsBox(scene) && sizeOf(scene) > 0.45 * sizeOf(old)) return old;
  return scene.clone().expandByScalar(SLACK * sizeOf(scene) || 1);
}

/** From high above for a flat scene, to look over its walls, and from lower down for a tall one. */
export function aim(camera: PerspectiveCamera, region: Box3): void {
  const [centre, size] = [region.getCenter(new Vector3()), region.getSize(new Vector3())];
  const backwards = new Vector3(0.4, 1.4 - Math.min(1, (1.6 * size.y) / size.length()), 1).normalize();
  const right = new Vector3().crossVectors(camera.up, backwards).normalize();
  const up = new Vector3().crossVectors(backwards, right);
  const slope = Math.tan((Math.PI * camera.fov) / 360);
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
    new Vector3(i & 1, (i >> 1) & 1, i >> 2).subScalar(0.5).multiply(size),
  );
  // The corners of the region are mostly empty, and may lie a little outside the view.
  const needs = corners.map(
    (corner) =>
      corner.dot(backwards) +
      (0.92 * Math.max(Math.abs(corner.dot(right)) / camera.aspect, Math.abs(corner.dot(up)))) / slope,
  );
  const distance = Math.max(...needs);
  camera.position.copy(centre).addScaledVector(backwards, distance);
  Object.assign(camera, { near: distance / 50, far: distance * 20 }).updateProjectionMatrix();
}
