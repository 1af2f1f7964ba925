/**
 * System calls that fail in the sandbox. They would keep memory or data where no limit counts it and
 * no clean-up finds it (System V and POSIX IPC, memfd, keyrings, mounts), or reach into another process.
 */
const refused: Record<string, { audit: number; calls: number[] }> = {
  // shmget, semget, msgget, mq_open, memfd_create, add_key, keyctl, mount, ptrace, process_vm_writev
  x64: { audit: 0xc000003e, calls: [29, 64, 68, 240, 319, 248, 250, 165, 101, 311] },
  arm64: { audit: 0xc00000b7, calls: [194, 190, 186, 180, 279, 217, 219, 40, 117, 271] },
};
// io_uring_setup, fsopen and memfd_secret have one number everywhere.
const refusedEverywhere = [425, 430, 447];

const [load, ifEqual, ifAtLeast, answer] = [0x20, 0x15, 0x35, 0x06];
const [allow, notPermitted] = [0x7fff0000, 0x00050001];

/** The filter as a classic BPF program. On other processors it allows everything. */
export function seccompFilter(): Uint8Array {
  const table = refused[process.arch];
  const refuse = [answer, 0, 0, notPermitted];
  const tests = table && [
    [load, 0, 0, 4],
    [ifEqual, 1, 0, table.audit],
    refuse,
    [load, 0, 0, 0],
    [ifAtLeast, 0, 1, 0x40000000],
    refuse,
    ...[...table.calls, ...refusedEverywhere].flatMap((call) => [[ifEqual, 0, 1, call], refuse]),
  ];
  const program = [...(tests ?? []), [answer, 0, 0, allow]];
  const words = program.flatMap(([code = 0, yes = 0, no = 0, operand = 0]) => [
    code | (yes << 16) | (no << 24),
    operand,
  ]);
  return new Uint8Array(Uint32Array.from(words).buffer);
}
