/** The value that the share `share` of `values` do not exceed. */
export function quantile(values: number[], share: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.max(Math.ceil(share * sorted.length) - 1, 0)] ?? NaN;
}

export function printRow(name: string, ...cells: (string | number)[]): void {
  console.log(name.padEnd(24) + cells.map((cell) => String(cell).padStart(14)).join(""));
}
