// Any page on the web can make a browser call this machine's ports, by their address or by a name that it has rebound.
// So can any user of the machine.
import { timingSafeEqual } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

export const LOOPBACK = '127.0.0.1';

/** An address is `/TOKEN/PATH`. A cookie would not do, since a browser sends it to every port of the machine. */
export function partsOf(request: Request): { token: string; path: string } {
  const [, token, ...rest] = new URL(request.url).pathname.split('/');
  return { token, path: `/${rest.join('/')}` };
}

export function holdersOf(token: string): MiddlewareHandler {
  return async (context, next) => {
    const [given, own] = [partsOf(context.req.raw).token, token].map((text) => Buffer.from(text));
    if (given.length !== own.length || !timingSafeEqual(given, own))
      return context.json({ error: 'open the whole address that wundt studio printed, with its token' }, 403);
    // The page's own addresses are relative.
    return new URL(context.req.url).pathname === `/${token}` ? context.redirect(`/${token}/`) : next();
  };
}

/** Answers only a request that names this server, and that no other site's page has made. */
export const ownPageOnly: MiddlewareHandler<{ Bindings: HttpBindings }> = async (context, next) => {
  const { method, path } = context.req;
  const [host, origin, site] = ['host', 'origin', 'sec-fetch-site'].map((name) => context.req.header(name));
  const port = context.env.incoming.socket.localPort;
  const isOurs = [LOOPBACK, 'localhost'].some((name) => host?.toLowerCase() === new URL(`http://${name}:${port}`).host);
  if (!isOurs) return context.json({ error: 'the studio answers only to its own address' }, 403);
  // A link from elsewhere may open the page, which tells the other site nothing.
  const isVisit = method === 'GET' && path === '/';
  const isForeign =
    (origin !== undefined && origin !== `http://${host}`) ||
    (!isVisit && site !== undefined && site !== 'same-origin' && site !== 'none');
  if (isForeign) return context.json({ error: 'the studio answers only to its own page' }, 403);
  // No form can send JSON, and no script of another origin can without leave.
  if (method === 'POST' && context.req.header('content-type')?.split(';')[0] !== 'application/json') {
    return context.json({ error: 'the body must be JSON' }, 415);
  }
  return next();
};

/** The page loads nothing from elsewhere, runs no inline script, and cannot be framed. */
export const strictHeaders = secureHeaders({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    imgSrc: ['data:'],
    fontSrc: ['data:'],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});
