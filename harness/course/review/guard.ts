import { createHash, timingSafeEqual } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';

const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/**
 * Other users of the machine can reach the port, and any web page can send to it. So every request needs the token,
 * must name this server as its host (against DNS rebinding), and must come from no other site's page.
 */
export function guard(token: string): MiddlewareHandler<{ Bindings: HttpBindings }> {
  return async (context, next) => {
    const { req, env } = context;
    const [host = '', origin] = [req.header('host'), req.header('origin')];
    const port = env.incoming.socket.localPort;
    if (![`127.0.0.1:${port}`, `localhost:${port}`].includes(host)) return context.text('Wrong host.', 403);
    if (origin !== undefined && origin !== `http://${host}`) return context.text('Wrong origin.', 403);
    if (!timingSafeEqual(hashOf(req.query('token') ?? ''), hashOf(token)))
      return context.text('Open the whole address that "stepgrade review" printed. It changes at each start.', 401);
    context.header('Cache-Control', 'no-store');
    return next();
  };
}
