import { existsSync } from 'node:fs';
import { shellQuote } from '../../core/support/text.js';
import { packageFile } from '../system/package.js';
import { which } from '../system/which.js';
import { settingOf } from './processes.js';

/** What bears on whether a sandbox can be made here. */
export interface HostFacts {
  platform: string;
  /** The programs that the sandbox needs, and the machine lacks. */
  missing: string[];
  isRoot: boolean;
  inContainer: boolean;
  onGitHub: boolean;
  appArmorRestricts: boolean;
  /** The kernel setting that turns user namespaces off, if one does. */
  offSwitch: string | undefined;
}

const switches: Record<string, number> = { 'user.max_user_namespaces': 15_000, 'kernel.unprivileged_userns_clone': 1 };
const restriction = 'kernel.apparmor_restrict_unprivileged_userns';

export function hostFacts(): HostFacts {
  const isRoot = process.getuid?.() === 0;
  return {
    platform: process.platform,
    missing: ['bwrap', 'prlimit', ...(isRoot ? ['setpriv'] : [])].filter((tool) => !which(tool)),
    isRoot,
    inContainer: ['/.dockerenv', '/run/.containerenv'].some(existsSync),
    onGitHub: process.env.GITHUB_ACTIONS === 'true',
    appArmorRestricts: settingOf(restriction) === '1',
    offSwitch: Object.keys(switches).find((name) => settingOf(name) === '0'),
  };
}

/** Why there is no sandbox, and what to do about it. `said` is bubblewrap's own error. */
export function describeObstacle(said: string, facts: HostFacts): string {
  if (facts.platform !== 'linux')
    return 'bubblewrap exists only on Linux. Use a Linux machine or virtual machine, or WSL 2 on Windows.';
  if (facts.missing.includes('bwrap'))
    return 'bubblewrap is not installed. On Debian or Ubuntu: sudo apt-get install bubblewrap';
  if (facts.missing.length > 0)
    return `${facts.missing[0]} is not installed. On Debian or Ubuntu: sudo apt-get install util-linux`;
  return [`bubblewrap does not work here. It said: ${said}`, ...remedies(said, facts)].join('\n\n');
}

function remedies(said: string, facts: HostFacts): string[] {
  if (said.includes('Unknown option')) return ['It is too old. Install version 0.6 or later.'];
  const { offSwitch } = facts;
  const appArmor = facts.appArmorRestricts || /RTM_NEWADDR|setting up uid map: Permission denied/.test(said);
  const found = [
    ...(offSwitch
      ? [
          `The kernel has user namespaces turned off. Turn them on:\n  sudo sysctl -w ${offSwitch}=${switches[offSwitch]}`,
        ]
      : []),
    ...(appArmor ? [appArmorRemedy(facts)] : []),
    ...(facts.inContainer ? [containerRemedy(facts)] : []),
  ];
  return found.length > 0 ? found : ['It must be allowed to make user, mount, process and network namespaces.'];
}

function appArmorRemedy({ onGitHub }: HostFacts): string {
  const cause = 'AppArmor keeps it from using namespaces, as it does on Ubuntu 24.04 and later.';
  if (onGitHub)
    return `${cause} On GitHub's runners, add this step before stepgrade:\n  - run: sudo sysctl -w ${restriction}=0`;
  const profile = packageFile('harness', 'host', 'sandbox', 'assets', 'stepgrade-bwrap');
  return [
    `${cause} Install the profile that allows it:`,
    `  sudo install -m 644 ${shellQuote(profile)} /etc/apparmor.d/`,
    '  sudo apparmor_parser -r /etc/apparmor.d/stepgrade-bwrap',
  ].join('\n');
}

function containerRemedy({ isRoot }: HostFacts): string {
  const options = ['seccomp', 'apparmor', 'systempaths'].map((name) => `--security-opt ${name}=unconfined`);
  return [
    'This is a container, and Docker forbids namespaces in one unless it is started with:',
    `  docker run ${[...options, ...(isRoot ? ['--cap-add SYS_ADMIN --cap-add NET_ADMIN --cap-add SYS_PTRACE'] : [])].join(' ')} ...`,
  ].join('\n');
}
