// The parts of htmx and its SSE extension that the scripts use.

declare const htmx: { trigger(target: Element, name: string): boolean };

interface HtmxRequest {
  sourceElement: Element;
  status: string;
  text: string;
  request: { headers: Record<string, string> };
  response?: { status: number };
}

interface SseConnection {
  reader: ReadableStreamDefaultReader | null;
}

type SseMessage = CustomEvent<{ message: { event: string; data: string } }>;
type HtmxEvent = CustomEvent<{ ctx: HtmxRequest }>;
type HtmxFailure = CustomEvent<{ ctx?: HtmxRequest; status?: number }>;

interface GlobalEventHandlersEventMap {
  "htmx:config:request": HtmxEvent;
  "htmx:after:request": HtmxEvent;
  "htmx:finally:request": HtmxEvent;
  "htmx:error": HtmxFailure;
  "htmx:response:error": HtmxFailure;
  "htmx:sse:error": HtmxFailure;
  "htmx:sse:after:connection": CustomEvent<{ connection: SseConnection }>;
  "htmx:sse:before:message": SseMessage;
  "htmx:sse:after:message": SseMessage;
}
