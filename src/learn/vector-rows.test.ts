import { describe, expect, it } from "vitest";
import { seeded } from "./random.ts";
import { GROUP, VectorRows } from "./vector-rows.ts";

const near = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 4));

describe.each([1, 23, 300])("rows of %i numbers", (width) => {
  const [X, SUM] = [GROUP, GROUP + 1];

  function filled() {
    const rows = new VectorRows(GROUP + 2, width);
    const random = seeded(width);
    const before = Array.from({ length: GROUP + 2 }, () =>
      Array.from({ length: width }, () => Math.fround(random() - 0.5)),
    );
    for (const [row, numbers] of before.entries()) rows.row(row).set(numbers);
    for (let at = 0; at < GROUP; at++) rows.group[at] = rows.at(at);
    return { rows, before, group: before.slice(0, GROUP) };
  }

  it("mixes two rows", () => {
    const { rows, before } = filled();
    rows.kernels.mix(rows.at(0), 0.5, rows.at(1), -2);
    expect([...rows.copy(0, 2)]).toEqual(
      near([...before[0].map((x, at) => 0.5 * x - 2 * before[1][at]), ...before[1]]),
    );
  });

  it("takes dot products", () => {
    const { rows, before, group } = filled();
    rows.kernels.dots(rows.at(X));
    expect([...rows.values]).toEqual(near(group.map((row) => row.reduce((sum, x, at) => sum + x * before[X][at], 0))));
  });

  it.each(["descend", "descendFrozen"] as const)("takes a step with %s", (kernel) => {
    const { rows, before, group } = filled();
    const values = [1, -2, 0.5, 0, 3, -1];
    rows.values.set(values);
    rows.kernels[kernel](rows.at(X), rows.at(SUM));
    const sum = before[SUM].map((x, at) => group.reduce((total, row, member) => total + values[member] * row[at], x));
    const moved = group.flatMap((row, member) => row.map((x, at) => x + values[member] * before[X][at]));
    expect([...rows.row(SUM)]).toEqual(near(sum));
    expect([...rows.copy(0, GROUP)]).toEqual(near(kernel === "descend" ? moved : group.flat()));
  });
});
