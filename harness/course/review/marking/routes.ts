import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { UsageError } from '../../../core/support/errors.js';
import type { GradedClass } from '../../decisions/graded-class.js';
import { Marking } from '../../marking/marking.js';
import { revisionOf } from '../views.js';
import { saveEdit } from './save.js';
import type { ItemRequest, MarkingView, MarkRequest, Shares } from './shapes.js';
import { type Sight, sightOf, type Viewer } from './sight.js';
import { markersView, markingView, workView } from './views.js';

const comments = z
  .array(
    z.object({
      text: z.string(),
      item: z.string().optional(),
      at: z.object({ file: z.int(), line: z.int() }).optional(),
    }),
  )
  .optional();
const markRequest: z.ZodType<MarkRequest> = z.object({
  student: z.string(),
  step: z.string(),
  work: z.string(),
  seen: z.array(z.string()),
  edit: z.object({
    items: z.record(z.string(), z.boolean()).optional(),
    add: comments,
    remove: comments,
    unmarks: z.boolean().optional(),
  }),
});
const itemRequest: z.ZodType<ItemRequest> = z.object({
  step: z.string(),
  item: z.object({ id: z.string(), text: z.string().optional(), points: z.number().optional() }),
});
const sharesRequest: z.ZodType<Shares> = z.object({ markers: z.array(z.string()), hideNames: z.boolean() });

async function bodyOf<T>({ req }: Context, schema: z.ZodType<T>): Promise<T> {
  const { data, error } = schema.safeParse(await req.json().catch(() => undefined));
  if (error) throw new UsageError(z.prettifyError(error));
  return data;
}

/** `onChange` is told of each change, so that the sheets can follow. */
export function markingRoutes(graded: GradedClass, viewer: Viewer, onChange: () => void): Hono {
  const marking = new Marking(graded);
  const sight = (): Sight => sightOf(graded, marking, viewer);
  /** A refusal may name the student. */
  const about = <T>(shown: string, work: (seen: Sight, id: string) => T): T => {
    const seen = sight();
    const id = seen.real(shown);
    try {
      return work(seen, id);
    } catch (error) {
      throw seen.hidesNames && error instanceof Error ? new UsageError(seen.hider(id).text(error.message)) : error;
    }
  };
  const saved = (c: Context): Response => {
    onChange();
    return c.json(true);
  };
  return new Hono()
    .get('/marking', (c) =>
      c.json({ revision: revisionOf(graded), ...markingView(marking, sight()) } satisfies MarkingView),
    )
    .get('/markers', (c) => c.json(markersView(marking, sight())))
    .get('/work', (c) => {
      const revision = revisionOf(graded);
      return c.json({ revision, ...about(c.req.query('id') ?? '', (seen, id) => workView(marking, seen, id)) });
    })
    .post('/mark', async (c) => {
      const request = await bodyOf(c, markRequest);
      about(request.student, (seen) => saveEdit(marking, seen, request));
      return saved(c);
    })
    .post('/item', async (c) => {
      const { step, item } = await bodyOf(c, itemRequest);
      marking.saveItem({ by: sight().marker, step, ...item });
      return saved(c);
    })
    .post('/item-removal', async (c) => {
      const { step, item } = await bodyOf(c, itemRequest);
      marking.removeItem({ by: sight().marker, step, id: item.id });
      return saved(c);
    })
    .post('/shares', async (c) => {
      const { marker, hidesNames } = sight();
      if (hidesNames) throw new UsageError('To share out the class, start "stepgrade review" with names shown.');
      marking.share({ by: marker, ...(await bodyOf(c, sharesRequest)) });
      return c.json(true);
    });
}
