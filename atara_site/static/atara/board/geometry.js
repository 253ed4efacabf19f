// Where a board's cells lie, in a square of 1,000 units round the centre: `games/board/diagram/geometry.py` in the browser.
import { CENTRE } from "./rules.js";

export const BOARD_RADIUS = 446;
const { round, abs, PI } = Math;

const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
const last = (points, back = 1) => points[points.length - back];
const circle = (radius) => `M0 ${-radius}A${radius} ${radius} 0 0 0 0 ${radius}A${radius} ${radius} 0 0 0 0 ${-radius}Z`;
const line = (points) => `M${points.map(([x, y]) => `${round(x)} ${round(y)}`).join(" ")}`;

/** Angles are in sectors, clockwise from the mark at the top. A place is [radius, angle]. */
export class Geometry {
  constructor(variant) {
    this.variant = variant;
    this.ringWidth = BOARD_RADIUS / (variant.rings.length + variant.sectors / (2 * PI) - 0.5);
    this.centreRadius = round(BOARD_RADIUS - variant.rings.length * this.ringWidth);
    this.outlines = new Map(variant.cells.map((cell) => [cell, cell === CENTRE ? circle(this.centreRadius) : this.wedge(cell)]));
  }

  radius(ring) { return BOARD_RADIUS - (this.variant.rings.indexOf(ring) + 0.5) * this.ringWidth; }
  place(cell) { return cell === CENTRE ? null : [this.radius(cell[0]), cell.slice(1) - 0.5]; }
  middle(cell) { return cell === CENTRE ? [0, 0] : this.point(...this.place(cell)); }
  band(ring) { return [1, -1].map((way) => circle(round(this.radius(ring) + (way * this.ringWidth) / 2))).join(""); }

  point(radius, angle) {
    const radians = (angle / this.variant.sectors) * 2 * PI - PI / 2;
    return [round(radius * Math.cos(radians)), round(radius * Math.sin(radians))];
  }

  wedge(cell) {
    const [radius, angle] = this.place(cell);
    const [outer, inner] = [round(radius + this.ringWidth / 2), round(radius - this.ringWidth / 2)];
    const corner = (edge, turn) => this.point(edge, angle + turn).join(" ");
    return `M${corner(outer, -0.5)}A${outer} ${outer} 0 0 1 ${corner(outer, 0.5)}L${corner(inner, 0.5)}A${inner} ${inner} 0 0 0 ${corner(inner, -0.5)}Z`;
  }

  /** The way between two cells. A diagonal winds, as the cells that it crosses do. */
  route(origin, target) {
    const start = this.place(origin) ?? [0, this.place(target)[1]];
    const [radius, angle] = this.place(target) ?? [0, start[1]];
    return this.sweep(start, [radius, start[1] - this.variant.shorterWay(start[1] - angle)]);
  }

  /** The way by which a rotation brought a piece to `target`. */
  routeRound(target, amount) {
    const [radius, angle] = this.place(target);
    return this.sweep([radius, angle - amount], [radius, angle]);
  }

  sweep([radius, angle], [toRadius, toAngle]) {
    const steps = round(12 * Math.max(abs(toRadius - radius) / this.ringWidth, abs(toAngle - angle)));
    return Array.from({ length: steps + 1 }, (_, step) => this.point(radius + (toRadius - radius) * (step / steps), angle + (toAngle - angle) * (step / steps)));
  }

  bowed(route) {
    const [[x, y], [u, v], length] = [route[0], last(route), distance(route[0], last(route))];
    const reach = (this.ringWidth * (length < 1.2 * this.ringWidth ? 0.5 : 0.25)) / length;
    return route.map(([px, py], step) => {
      const lift = Math.sin((step / (route.length - 1)) * PI) * reach;
      return [px + (y - v) * lift, py + (u - x) * lift];
    });
  }

  /** Path data for an arrow along a route, which stops short of the piece at its end. */
  arrow(route) {
    const shaft = route.filter((point) => distance(point, last(route)) > this.ringWidth * 0.44);
    const [[u, v], [x, y]] = [last(shaft, 3), last(shaft)];
    const barb = (this.ringWidth * 0.13) / distance([u, v], [x, y]);
    const [dx, dy] = [(x - u) * barb, (y - v) * barb];
    const head = [[x - dx - dy, y - dy + dx], [x, y], [x - dx + dy, y - dy - dx]];
    return line([...shaft.slice(0, -1).filter((_, step) => step % 2 === 0), [x, y]]) + line(head);
  }
}
