import { fetchService, messageOf, Unavailable, type Settings } from '#platform';

export type ChatSettings = Pick<Settings, 'summaryUrl' | 'summaryKey' | 'summaryRemoteModel'>;

/** Asks the deployment's OpenAI-compatible server. */
export async function askChatServer(
  settings: ChatSettings,
  messages: object[],
  signal?: AbortSignal,
): Promise<{ text: string; model: string }> {
  const { summaryUrl = '', summaryKey, summaryRemoteModel: model } = settings;
  const down = (cause: string): Unavailable =>
    new Unavailable(`The summary server is unavailable: ${cause}`, { retryAfterSeconds: 15 });
  const response = await fetchService(`${summaryUrl}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(summaryKey && { authorization: `Bearer ${summaryKey}` }) },
    body: JSON.stringify({ model, messages, max_tokens: 300, temperature: 0 }),
    signal: AbortSignal.any([AbortSignal.timeout(240_000), ...(signal ? [signal] : [])]),
  }).catch((error: unknown) => Promise.reject(down(messageOf(error))));
  if ([429, 502, 503, 504].includes(response.status)) throw down(`it answered ${response.status}`);
  const reply = (await response.json().catch(() => ({}))) as {
    model?: string;
    choices?: { message?: { content?: string } }[];
  };
  const text = reply.choices?.[0]?.message?.content?.replace(/^\s*<think>.*?<\/think>/s, '');
  if (!response.ok || !text?.trim()) throw new Error(`The summary server answered ${response.status}, with no summary`);
  return { text, model: reply.model ?? model };
}
