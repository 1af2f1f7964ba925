/** Random terms, against a model that works each grade out from all that has happened, with nothing stored. */
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { fuzz } from '../testing/fuzz.js';
import { inZone, labOf, Term } from '../testing/term.js';

const ids = ['s1', 's2', 's3'];
const student = fc.constantFrom(...ids);
const source = fc.constantFrom('a', 'b', 'a b', 'a c');
/** New York's clocks go back on the 2nd. Each zone has its offset before and after that. */
const offsets = { 'America/New_York': [-4, -5], 'Asia/Tokyo': [9, 9], UTC: [0, 0] };
const zone = fc.constantFrom(...Object.keys(offsets));
const day = fc.integer({ min: 1, max: 4 });
const wait = fc.constantFrom(1, 5, 11);
const event = (kind, fields) => fc.record({ kind: fc.constant(kind), machine: zone, ...fields });
const entries = fc.oneof(
  fc.record({ due: day.map((n) => `2031-11-0${n}T23:59`), perDay: fc.constantFrom('1', '2') }),
  fc.record({ student, extend: day.map((n) => `2031-11-0${n}T12:00`) }),
  fc.record({ student, score: fc.constantFrom('2', '5') }),
  fc.record({ student, step: fc.constant('A'), score: fc.constantFrom('1', '3') }),
  fc.record({ student, change: fc.constantFrom('1', '-2') }),
  fc.record({ student, excuse: fc.constantFrom('true', 'false') }),
  fc.record({ attempts: fc.constantFrom('best', 'latest') }),
);
const events = fc.oneof(
  event('upload', { student, source, wait, add: fc.boolean() }),
  event('send', { student, source, wait }),
  { arbitrary: event('decide', { entry: entries }), weight: 3 },
  event('undo', { which: fc.nat() }),
  event('mend', { points: fc.constantFrom(3, 6), word: fc.constantFrom('b', 'c') }),
  event('zone', { zone }),
);

const hourMs = 3_600_000;
const reading = (time) => Date.parse(`${time}Z`);

/** What the course's clock shows at a time, which is on that clock already unless it ends in Z. */
function shown(time, zone) {
  if (!time.endsWith('Z')) return reading(time);
  return Date.parse(time) + hourMs * offsets[zone][Number(Date.parse(time) >= reading('2031-11-02T06:00'))];
}

function modelRow({ attempts, decisions, steps, zone }, id) {
  const all = decisions.map(({ entry }) => entry);
  const own = all.filter((entry) => entry.student === id);
  const last = (list, key) => list.findLast((entry) => entry[key])?.[key];
  const options = attempts[id].map(({ source, time }) => {
    const earned = ([points, word]) => (source.split(' ').includes(word) ? points : 0);
    const set = own.findLast(({ step }) => step)?.score;
    const total = (set ? Math.min(Number(set), steps.A[0]) : earned(steps.A)) + earned(steps.B);
    if (!last(all, 'due')) return { score: total, time };
    const due = Math.max(...[last(all, 'due'), last(own, 'extend')].filter(Boolean).map(reading));
    const days = Math.max(0, Math.ceil((shown(time, zone) - due) / (24 * hourMs)));
    return { score: Math.max(0, total - days * last(all, 'perDay')), time };
  });
  let { score, time } = (last(all, 'attempts') === 'best' ? options.toSorted((a, b) => a.score - b.score) : options).at(
    -1,
  );
  for (const entry of own.filter(({ step }) => !step))
    score = entry.score ? Number(entry.score) : Math.max(0, score + Number(entry.change ?? 0));
  return { id, score: last(own, 'excuse') === 'true' ? null : score, rest: `${options.length} ${time}` };
}

async function happen(term, model, { kind, ...it }) {
  if (kind === 'upload' || kind === 'send') {
    model.now += it.wait * hourMs;
    const time = `${new Date(model.now).toISOString().slice(0, 19)}Z`;
    const attempts = model.attempts[it.student];
    // The same file sent again corrects its time, so each one here is a change.
    if (attempts.at(-1).source === it.source) return [];
    attempts.push({ source: it.source, time });
    if (kind === 'send') return movesIn(await term.add(it.student, it.source, time));
    model.site[it.student] = attempts.at(-1);
    return movesIn(await term.grade(exportOf(model.site), { add: it.add }));
  }
  if (kind === 'mend') {
    model.steps = { A: [it.points, 'a'], B: [4, it.word] };
    term.lab = labOf({ steps: model.steps });
    return movesIn(await term.grade());
  }
  const { moves = [] } = await adjust(await term.open(), model, kind, it);
  return moves.map(({ id, from, to }) => `${id}: ${from ?? 'no score'} → ${to ?? 'no score'}`);
}

async function adjust(graded, model, kind, { zone, which, entry }) {
  if (kind === 'zone') {
    model.zone = zone;
    return graded.setZone(zone);
  }
  if (kind === 'undo') {
    const [undone] = model.decisions.splice(which % model.decisions.length, 1);
    return undone ? graded.undo(undone.id) : graded.republish();
  }
  if ((entry.step ?? entry.change) && modelRow(model, entry.student).score === null) return {};
  const settled = await graded.decide({ ...entry, why: `Reason ${model.reasons++}` });
  if (!settled.isRepeat) model.decisions.push({ id: settled.decision.id, entry });
  return settled;
}

const movesIn = (said) => said.match(/s\d: (no score|\d+) → (no score|\d+)/g) ?? [];

/** Gradescope's, which has only each student's latest upload. */
function exportOf(site) {
  const latest = Object.entries(site);
  const metadata = latest.map(([id, { time }]) => `${id}:\n  :submitters:\n  - :sid: ${id}\n  :created_at: ${time}\n`);
  const files = latest.map(([id, { source }]) => [`${id}/main.py`, source]);
  return { 'submission_metadata.yml': metadata.join(''), ...Object.fromEntries(files) };
}

const derived = ['grades.csv', 'index.html', ...ids.map((id) => `students/${id}/feedback.html`)];
const textsIn = ({ out }) => derived.map((name) => readFileSync(join(out, name), 'utf8'));

fuzz(
  'a term ends with the sheets that its facts give from scratch',
  12,
  fc.array(events, { minLength: 6, maxLength: 14, size: 'max' }),
  async (happenings) => {
    const first = { source: 'a b', time: '2031-11-01T22:30:00Z' };
    const model = {
      ...{ now: Date.parse(first.time), zone: 'America/New_York', steps: { A: [6, 'a'], B: [4, 'b'] } },
      ...{ decisions: [], reasons: 0 },
      attempts: Object.fromEntries(ids.map((id) => [id, [first]])),
      site: Object.fromEntries(ids.map((id) => [id, first])),
    };
    const term = new Term();
    await inZone(model.zone, () => term.grade(exportOf(model.site)));
    const rows = () => ids.map((id) => modelRow(model, id));
    // In Tokyo the first work is a day late, so the zone matters from the start.
    const policy = { kind: 'decide', machine: 'Asia/Tokyo', entry: { due: '2031-11-01T23:59', perDay: '1' } };
    for (const happening of [policy, ...happenings]) {
      const before = rows();
      const moves = await inZone(happening.machine, () => happen(term, model, happening));
      const after = rows();
      expect(term.sheet('id', 'score', 'attempts', 'handed_in')).toEqual(
        after.map(({ id, score, rest }) => `${id} ${score ?? ''} ${rest}`),
      );
      expect(moves).toEqual(
        after.flatMap(({ id, score }, n) =>
          score === before[n].score ? [] : `${id}: ${before[n].score ?? 'no score'} → ${score ?? 'no score'}`,
        ),
      );
    }

    // With only the files that were handed in and the decisions, everything is graded and written anew.
    const fresh = Object.assign(new Term(), { lab: term.lab });
    const isFact = (path) =>
      !/\.(result|recordings|html|csv)|finals|sheets|result.*json/.test(path.slice(term.out.length));
    for (const name of readdirSync(term.out))
      cpSync(join(term.out, name), join(fresh.out, name), { recursive: true, filter: isFact });
    await inZone('Australia/Sydney', () => fresh.grade());
    expect(textsIn(fresh)).toEqual(textsIn(term));
  },
);
