import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { visitorParty, type Party } from '../waiting/party.js';
import { requester, TurnedAway, type Requester } from '../waiting/requester.js';

/** How long a handler may go on after its client has gone, before what it holds is taken back. */
const lingerMs = 10_000;

const exchanges = new WeakMap<FastifyRequest, Exchange>();
const openOn = new WeakMap<Socket, Set<Exchange>>();

/** A request from its first byte until both its handler and its client are done with it. */
export class Exchange implements Requester {
  party: Party;
  onlyReads = false;
  readonly signal: AbortSignal;
  private readonly departure = new AbortController();
  private readonly held = new Set<Disposable>();
  private state: 'open' | 'answered' | 'departed' | 'ended' = 'open';

  constructor(readonly reply: FastifyReply) {
    this.party = visitorParty(reply.request.ip);
    this.signal = this.departure.signal;
    setMaxListeners(0, this.signal);
  }

  static of(request: FastifyRequest): Exchange {
    const exchange = exchanges.get(request);
    if (!exchange) throw new Error('this request did not pass through trackExchanges');
    return exchange;
  }

  /** Disposes of it when the exchange ends, unless the function that this gives is called before. */
  hold(turn: Disposable | undefined): () => void {
    const release = (): void => {
      if (turn && this.held.delete(turn)) turn[Symbol.dispose]();
    };
    if (turn) this.held.add(turn);
    if (this.state === 'ended') release();
    return release;
  }

  answered(): void {
    if (this.state === 'departed') this.end();
    else if (this.state === 'open') this.state = 'answered';
  }

  /** What it holds is kept while its handler works, or hanging up would be a way round every bound. */
  closed(): void {
    if (this.state === 'departed' || this.state === 'ended') return;
    if (this.state === 'answered' || this.reply.sent) this.end();
    else {
      this.state = 'departed';
      setTimeout(() => this.end(), lingerMs).unref();
    }
    if (!this.reply.raw.writableFinished) this.departure.abort(new TurnedAway('The client has gone', 499, 0, this));
  }

  private end(): void {
    this.state = 'ended';
    const turns = [...this.held];
    this.held.clear();
    for (const turn of turns) turn[Symbol.dispose]();
  }
}

/** A response that is pipelined behind another is never told that its socket has closed. */
function exchangesOn(socket: Socket): Set<Exchange> {
  const known = openOn.get(socket);
  if (known) return known;
  const open = new Set<Exchange>();
  openOn.set(socket, open);
  socket.once('close', () => open.forEach((exchange) => exchange.closed()));
  return open;
}

/** Makes each request the requester of all that is done for it. It is a visitor's until it shows a credential. */
export function trackExchanges(server: FastifyInstance): void {
  server.addHook('onRequest', (request, reply, done) => {
    const exchange = new Exchange(reply);
    const open = exchangesOn(request.socket).add(exchange);
    exchanges.set(request, exchange);
    reply.raw.once('close', () => {
      open.delete(exchange);
      exchange.closed();
    });
    if (request.socket.destroyed) exchange.closed();
    requester.run(exchange, done);
  });
  server.addHook('onSend', (request, _reply, payload, done) => {
    exchanges.get(request)?.answered();
    done(null, payload);
  });
}
