import { json } from 'node:stream/consumers';
import { loopbackServer } from './loopback.ts';

const PROTOCOLS = {
  '/v1/messages': {
    system: (body) => body.system[0].text,
    prompt: (body) => body.messages.at(-1).content[0].text,
    isValid: (body, headers) => body.max_tokens > 0 && headers['anthropic-version'],
    answer: (text, model, { isCutOff }) => ({
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model,
      content: [{ type: 'text', text }],
      stop_reason: isCutOff ? 'max_tokens' : 'end_turn',
      usage: { input_tokens: 900, output_tokens: 100 },
    }),
  },
  '/v1/chat/completions': {
    system: (body) => body.messages[0].content,
    prompt: (body) => body.messages.at(-1).content,
    isValid: (body) => body.max_tokens > 0 && body.messages[0].role === 'system',
    answer: (content, model, { isCutOff, inputTokens = 900 }) => ({
      id: 'chatcmpl-1',
      object: 'chat.completion',
      created: 1,
      model,
      choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: isCutOff ? 'length' : 'stop' }],
      usage: { prompt_tokens: inputTokens, completion_tokens: 100, total_tokens: inputTokens + 100 },
    }),
  },
};

/**
 * A model on loopback that speaks Anthropic's Messages and OpenAI's Chat Completions protocols. `reply(question, nth)`
 * gives text, a value to send as JSON, or an HTTP status. `asked` holds each `{ system, data, headers }`.
 * `limits` has answers say that they were cut off (`isCutOff`), or how much of the question was read (`inputTokens`).
 */
export async function modelServer(reply, service = 'openai', limits = {}) {
  const asked = [];
  const url = await loopbackServer(async (request, response) => {
    const protocol = PROTOCOLS[request.url];
    const body = await json(request);
    if (!protocol?.isValid(body, request.headers)) return response.writeHead(400).end('{}');
    const question = {
      system: protocol.system(body),
      data: JSON.parse(protocol.prompt(body)),
      headers: request.headers,
    };
    const given = reply(question, asked.push(question));
    response.setHeader('content-type', 'application/json');
    if (typeof given === 'number')
      return response.writeHead(given, { 'retry-after': '0' }).end('{"error":{"message":"No."}}');
    response.end(
      JSON.stringify(protocol.answer(typeof given === 'string' ? given : JSON.stringify(given), body.model, limits)),
    );
  });
  return { asked, env: { HEADWATER_MODEL: `${service}:test-model`, HEADWATER_MODEL_URL: `${url}/v1` } };
}
