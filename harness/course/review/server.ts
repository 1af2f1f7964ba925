import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { type HttpBindings, serve } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import * as z from 'zod';
import { markup, pageStyle } from '../../core/report/markup.js';
import { codeOf, messageOf, UsageError } from '../../core/support/errors.js';
import { asset, packageFile } from '../../host/system/package.js';
import type { GradedClass } from '../decisions/graded-class.js';
import { Refusal } from '../decisions/resolve.js';
import { Marking } from '../marking/marking.js';
import { guard } from './guard.js';
import { markingRoutes } from './marking/routes.js';
import { sheetsFollowing } from './marking/sheets.js';
import { hidesNames, type Viewer } from './marking/sight.js';
import type { SavedView } from './shapes.js';
import { classView, namelessView, pairView, revisionOf, studentView } from './views.js';

const own = ["'self'"];
const contentSecurityPolicy = {
  defaultSrc: ["'none'"],
  scriptSrc: own,
  styleSrc: own,
  connectSrc: own,
  imgSrc: ['data:'],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};
const proposalSchema = z.union([z.strictObject({ undo: z.string() }), z.strictObject({ make: z.looseObject({}) })]);

async function proposalIn({ req }: Context): Promise<z.infer<typeof proposalSchema>> {
  const { data } = proposalSchema.safeParse(await req.json().catch(() => undefined));
  if (!data) throw new UsageError('Send {"make": DECISION} or {"undo": ID}.');
  return data;
}

const shell = (token: string): string =>
  markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>stepgrade review</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/review.css?token=${token}">
<script type="module" src="/review.js?token=${token}"></script>
</html>
`.text;

function appFor(graded: GradedClass, viewer: Viewer, more: Hono, token: string): Hono<{ Bindings: HttpBindings }> {
  const script = readFileSync(packageFile('dist', 'review.js'), 'utf8');
  const style =
    pageStyle +
    ['layout.css', 'parts.css', 'marking.css', 'comments.css', 'markers.css']
      .map((name) => asset('course/review', name))
      .join('');
  const isNameless = (): boolean => hidesNames(new Marking(graded), viewer);
  return new Hono<{ Bindings: HttpBindings }>()
    .use(secureHeaders({ contentSecurityPolicy, referrerPolicy: 'same-origin', strictTransportSecurity: false }))
    .use(guard(token), bodyLimit({ maxSize: 2 ** 16 }))
    .get('/', (c) => c.html(shell(token)))
    .get('/review.js', (c) => c.body(script, 200, { 'Content-Type': 'text/javascript; charset=utf-8' }))
    .get('/review.css', (c) => c.body(style, 200, { 'Content-Type': 'text/css; charset=utf-8' }))
    .get('/api/revision', (c) => c.json(revisionOf(graded)))
    .route('/api', markingRoutes(graded, viewer, sheetsFollowing(graded)))
    .get('/api/class', (c) => c.json(isNameless() ? namelessView(graded) : classView(graded)))
    .use('/api/*', async (c, next) =>
      isNameless() ? c.text('This is not shown while names are hidden.', 403) : next(),
    )
    .get('/api/student', async (c) => c.json(await studentView(graded, c.req.query('id') ?? '')))
    .get('/api/pair', async (c) => c.json(await pairView(graded, c.req.query('a') ?? '', c.req.query('b') ?? '')))
    .route('/api', more)
    .post('/api/preview', async (c) => c.json(await graded.preview(await proposalIn(c))))
    .post('/api/save', async (c) => {
      const proposal = await proposalIn(c);
      const settled = await ('make' in proposal ? graded.decide(proposal.make) : graded.undo(proposal.undo));
      const { decision, isRepeat = false, moves, stillCosts, published } = settled;
      const saved: SavedView = {
        id: decision?.id ?? '',
        student: decision?.student,
        isRepeat,
        text: decision?.text ?? '',
        moves,
        stillCosts,
        remarks: [...(published?.ofCourse ?? []), ...(published?.setAside ?? [])],
      };
      return c.json(saved);
    })
    .onError((error, c) => {
      if (error instanceof HTTPException) return error.getResponse();
      if (error instanceof Refusal) return c.text(error.reason, 400, error.key ? { Field: error.key } : {});
      return error instanceof UsageError
        ? c.text(error.message, 400)
        : c.text(`stepgrade itself went wrong: ${messageOf(error)}`, 500);
    });
}

/** Serves the page on loopback until the process ends, and gives its address. Port 0 is any that is free. `more` are further routes. */
export async function serveReview(graded: GradedClass, port: number, viewer: Viewer, more: Hono): Promise<string> {
  const token = randomBytes(18).toString('base64url');
  const server = serve({ fetch: appFor(graded, viewer, more, token).fetch, hostname: '127.0.0.1', port });
  await once(server, 'listening').catch((error: unknown) => {
    throw new UsageError(`Port ${port} cannot be used (${codeOf(error)}). Give another with --port, or none.`);
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`;
}
