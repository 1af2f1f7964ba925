/** What the compiler and the program are told, so that memory errors repeat, and can be found. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { stampOf } from '../../../host/process/tools.js';
import { keep, kept } from '../../../host/system/cache.js';
import { scratchFolder } from '../../../host/system/cleanup.js';

export const gradedOptions = ['-ftrivial-auto-var-init=zero'];

export const checkedOptions = [
  ...['-w', '-O0', '-ftrivial-auto-var-init=pattern', '-fsanitize=address,bounds,null'],
  // Each read then goes through the hook, which looks for the pattern.
  '--param=asan-instrumentation-with-call-threshold=0',
];

/** Guards the spare room of a vector too. It takes all code that touches one to be compiled so. */
export const vectorOptions = ['-D_GLIBCXX_SANITIZE_VECTOR', '-D_GLIBCXX_NO_ASSERTIONS'];

/** Where a kernel spreads programs widely, one that can lie anywhere may lie in the sanitizer's own memory. */
export const checkedLinking = '-no-pie';

/** The sanitizer reserves addresses for a shadow of all memory. What it really uses is still held to the limit. */
export const checkedNeeds = { reservedMiB: 2 ** 25, ownMiB: 64 };

function sanitizerSettings(memoryMiB: number): string {
  const settings = {
    // The hook comes first, tells of crashes and finds leaks.
    ...{ verify_asan_link_order: 0, handle_segv: 0, handle_sigbus: 0, handle_sigfpe: 0, use_sigaltstack: 0 },
    ...{ detect_leaks: 0, symbolize: 0, print_legend: 0, detect_odr_violation: 0, detect_stack_use_after_return: 1 },
    ...{ malloc_fill_byte: 0xfe, max_malloc_fill_size: 2 ** 22, quarantine_size_mb: 16 },
    ...{ allocator_may_return_null: 1, max_allocation_size_mb: memoryMiB },
  };
  return Object.entries(settings)
    .map(([name, value]) => `${name}=${value}`)
    .join(':');
}

export const checkedEnvironment = (memoryMiB: number): Record<string, string> => ({
  ASAN_OPTIONS: sanitizerSettings(memoryMiB),
  STEPGRADE_MEMORY_MIB: String(memoryMiB + checkedNeeds.ownMiB),
});

const tried = new Map<string, boolean>();

/** Whether this compiler can make a checked program, and this machine run it. Only a yes is kept on disk. */
export function canCheck(compiler: string): boolean {
  const stamp = `checks memory ${stampOf([compiler])}`;
  const works = tried.get(stamp) ?? kept<boolean>([stamp]) ?? probe(compiler);
  if (works && !tried.has(stamp)) keep([stamp], true);
  tried.set(stamp, works);
  return works;
}

function probe(compiler: string): boolean {
  const folder = scratchFolder();
  const program = join(folder.path, 'probe');
  // clang takes the same options, but puts the sanitizer inside the program, where the hook cannot come before it.
  const input = '#ifdef __clang__\n#error\n#endif\nint main(void) { return 0; }\n';
  const built = spawnSync(compiler, [...checkedOptions, checkedLinking, '-x', 'c', '-', '-o', program], { input });
  const works = built.status === 0 && spawnSync(program, { env: checkedEnvironment(64) }).status === 0;
  folder.remove();
  return works;
}
