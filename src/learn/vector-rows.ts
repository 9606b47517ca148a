import compile from "watr/compile";

/** Rows that `dots` and `descend` work on at once: one true word and five sampled ones. */
export const GROUP = 6;

const PAGE_BYTES = 65_536;
const UNROLL = 5;

const repeat = (count: number, text: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => text(at)).join(" ");
const get = (name: string) => `(local.get $${name})`;
const set = (name: string, value: string) => `(local.set $${name} ${value})`;
const load = (row: string, quad: number) => `(v128.load offset=${16 * quad} ${get(row)})`;
const store = (row: string, quad: number, value: string) => `(v128.store offset=${16 * quad} ${get(row)} ${value})`;
const plusProduct = (sum: string, a: string, b: string) => `(f32x4.add ${sum} (f32x4.mul ${a} ${b}))`;
const valueAt = (member: number) => `(i32.const ${4 * (GROUP + member)})`;

const GROUP_LOCALS = `(local $x v128) (local $y v128) (local $total v128) (local $left i32)
  ${repeat(GROUP, (at) => `(local $row${at} i32) (local $value${at} v128)`)}
  ${repeat(GROUP, (at) => set(`row${at}`, `(i32.load (i32.const ${4 * at}))`))}`;
const GROUP_ROWS = Array.from({ length: GROUP }, (_, at) => `row${at}`);

/** A loop over whole rows, four numbers (a quad) at a time, that moves the named addresses along. */
function along(quads: number, addresses: string[], body: (quad: number) => string): string {
  const advance = (name: string) => set(name, `(i32.add ${get(name)} (i32.const ${16 * UNROLL}))`);
  return `${set("left", `(i32.const ${quads / UNROLL})`)}
    (loop $next ${repeat(UNROLL, body)} ${addresses.map(advance).join(" ")}
      (br_if $next (local.tee $left (i32.sub ${get("left")} (i32.const 1)))))`;
}

function mixSource(quads: number): string {
  const mixed = (quad: number) =>
    plusProduct(`(f32x4.mul ${load("to", quad)} ${get("x")})`, load("from", quad), get("y"));
  return `(func (export "mix") (param $to i32) (param $keep f32) (param $from i32) (param $take f32)
    (local $left i32) (local $x v128) (local $y v128)
    ${set("x", `(f32x4.splat ${get("keep")})`)} ${set("y", `(f32x4.splat ${get("take")})`)}
    ${along(quads, ["to", "from"], (quad) => store("to", quad, mixed(quad)))})`;
}

function dotsSource(quads: number): string {
  const add = (quad: number, at: number) =>
    set(`value${at}`, plusProduct(get(`value${at}`), get("x"), load(`row${at}`, quad)));
  const pair = (at: number, lane: number) =>
    `(f32.add ${repeat(2, (next) => `(f32x4.extract_lane ${lane + next} ${get(`value${at}`)})`)})`;
  return `(func (export "dots") (param $vector i32) ${GROUP_LOCALS}
    ${along(quads, ["vector", ...GROUP_ROWS], (quad) => set("x", load("vector", quad)) + repeat(GROUP, (at) => add(quad, at)))}
    ${repeat(GROUP, (at) => `(f32.store ${valueAt(at)} (f32.add ${pair(at, 0)} ${pair(at, 2)}))`)})`;
}

function descendSource(quads: number, name: string, movesRows: boolean): string {
  const member = (quad: number, at: number) => `${set("y", load(`row${at}`, quad))}
    ${set("total", plusProduct(get("total"), get("y"), get(`value${at}`)))}
    ${movesRows ? store(`row${at}`, quad, plusProduct(get("y"), get("x"), get(`value${at}`))) : ""}`;
  const body = (quad: number) => `${set("x", load("vector", quad))} ${set("total", load("sum", quad))}
    ${repeat(GROUP, (at) => member(quad, at))} ${store("sum", quad, get("total"))}`;
  return `(func (export "${name}") (param $vector i32) (param $sum i32) ${GROUP_LOCALS}
    ${repeat(GROUP, (at) => set(`value${at}`, `(v128.load32_splat ${valueAt(at)})`))}
    ${along(quads, ["vector", "sum", ...GROUP_ROWS], body)})`;
}

/** JavaScript has no SIMD, and these loops are nearly all the work of learning vectors: hence WebAssembly text. */
function kernelSource(quads: number): string {
  return `(module (import "host" "memory" (memory 1)) ${mixSource(quads)} ${dotsSource(quads)}
    ${descendSource(quads, "descend", true)} ${descendSource(quads, "descendFrozen", false)})`;
}

/** Each row is named by its address, which `VectorRows.at` gives. */
interface Kernels {
  /** `to = keep * to + take * from`. */
  mix(to: number, keep: number, from: number, take: number): void;
  /** Sets each of `values` to the dot product of `vector` with that row of `group`. */
  dots(vector: number): void;
  /** For each row of `group` and its number in `values`: `sum += value * row`, then `row += value * vector`. */
  descend(vector: number, sum: number): void;
  /** `descend`, but the group's rows stay as they are. */
  descendFrozen(vector: number, sum: number): void;
}

/** A matrix of zeros at first, with arithmetic on its rows that gives the same bits on every machine. */
export class VectorRows {
  readonly kernels: Kernels;
  /** The addresses of the rows that `dots` and `descend` work on. */
  readonly group: Int32Array;
  readonly values: Float32Array;
  private readonly memory: ArrayBuffer;
  private readonly rowBytes: number;

  constructor(
    count: number,
    readonly width: number,
  ) {
    this.rowBytes = Math.ceil(width / (4 * UNROLL)) * 16 * UNROLL;
    const memory = new WebAssembly.Memory({ initial: Math.ceil(this.at(count) / PAGE_BYTES) });
    const module = new WebAssembly.Module(compile(kernelSource(this.rowBytes / 16)));
    this.kernels = new WebAssembly.Instance(module, { host: { memory } }).exports as unknown as Kernels;
    this.memory = memory.buffer;
    this.group = new Int32Array(this.memory, 0, GROUP);
    this.values = new Float32Array(this.memory, 4 * GROUP, GROUP);
  }

  /** A row's address. The first 64 bytes hold `group` and `values`. */
  at(row: number): number {
    return 64 + row * this.rowBytes;
  }

  /** A row's numbers, not copied. */
  row(row: number): Float32Array {
    return new Float32Array(this.memory, this.at(row), this.width);
  }

  /** A copy of `count` rows from `first` on, end to end. */
  copy(first: number, count: number): Float32Array {
    const numbers = new Float32Array(count * this.width);
    for (let row = 0; row < count; row++) numbers.set(this.row(first + row), row * this.width);
    return numbers;
  }
}
