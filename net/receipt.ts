// Takes the answer to a POST straight from undici. A stream and an AbortController for each would double the cost of
// sending, and one event may be sent ten thousand times.
import { setMaxListeners } from 'node:events';
import type { Dispatcher } from 'undici';
import { decodeText } from '../text/decode.ts';
import { EXCERPT_BYTES, EXCERPT_MS } from './body.ts';
import { timedOut } from './deadline.ts';
import { asHttpError, type ResponseHeaders, retryAfterOf } from './errors.ts';
import { joinedHeaders } from './exchange.ts';
import type { Receipt } from './http.ts';

/** Settles once. The status counts even if the body then breaks off, drips or goes on too long. */
export class ReceiptReader implements Dispatcher.DispatchHandler {
  #timer: NodeJS.Timeout;
  #controller?: Dispatcher.DispatchController;
  #head?: { status: number; headers: ResponseHeaders };
  #excerpt?: Buffer;
  #settled = false;

  constructor(
    private readonly resolve: (receipt: Receipt) => void,
    private readonly reject: (error: unknown) => void,
    private readonly shownUrl: string,
    timeoutMs: number,
    private readonly signal?: AbortSignal,
  ) {
    this.#timer = setTimeout(() => this.cutOff(timedOut(timeoutMs)), timeoutMs);
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener('abort', this);
  }

  /** The caller's signal has aborted. */
  handleEvent(): void {
    this.cutOff();
  }

  cutOff(error?: unknown): void {
    this.#settle(error);
    this.#controller?.abort(new Error('The request was cut off.'));
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    // The time ran out while it was connecting.
    if (this.#settled) this.cutOff();
  }

  onResponseStart(_: unknown, status: number, headers: Record<string, string | string[] | undefined>): void {
    if (status < 200) return;
    this.#head = { status, headers: joinedHeaders(headers) };
    if (headers['content-length'] === '0') return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.cutOff(), EXCERPT_MS);
  }

  onResponseData(_: unknown, chunk: Buffer): void {
    this.#excerpt = this.#excerpt ? Buffer.concat([this.#excerpt, chunk]) : chunk;
    if (this.#excerpt.length > EXCERPT_BYTES) this.cutOff();
  }

  onResponseEnd(): void {
    this.#settle();
  }

  onResponseError(_: unknown, error: Error): void {
    this.#settle(error);
  }

  #settle(error?: unknown): void {
    if (this.#settled) return;
    this.#settled = true;
    clearTimeout(this.#timer);
    this.signal?.removeEventListener('abort', this);
    if (this.signal?.aborted) this.reject(this.signal.reason);
    else if (!this.#head) this.reject(asHttpError(this.shownUrl, error));
    else {
      const { status, headers } = this.#head;
      // No encoding was offered, so an encoded body is not read.
      const text =
        headers['content-encoding'] || !this.#excerpt ? '' : decodeText(this.#excerpt.subarray(0, EXCERPT_BYTES));
      this.resolve({ status, headers, text, retryAfterMs: retryAfterOf(headers) });
    }
  }
}
