/**
 * The CPU time that a program's next run may take. It shrinks once the program has hung twice, so that
 * one which hangs in every case is soon done with, but stays well above its slowest run that ended.
 */
export class TimeBudget {
  private hangs = 0;
  private slowestMs = 0;

  constructor(private readonly fullMs: number) {}

  get ms(): number {
    const share = this.hangs < 2 ? 1 : this.hangs < 10 ? 1 / 8 : 1 / 40;
    return Math.min(this.fullMs, Math.max(this.fullMs * share, 4 * this.slowestMs));
  }

  hung(): void {
    this.hangs++;
  }

  ended(cpuMs: number): void {
    this.slowestMs = Math.max(this.slowestMs, cpuMs);
  }
}
