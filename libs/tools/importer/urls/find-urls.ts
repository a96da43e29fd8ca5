import type { SentUrl } from '#dialects';

/** The request of a line of an access log. The line's other URLs are those of the pages that referred to it. */
function requestIn(line: string): string | undefined {
  const fields = line.split('\t');
  // CloudFront has the path and the query in fields of their own.
  if (/^(GET|HEAD)$/.test(fields[5] ?? '') && fields[7]?.startsWith('/'))
    return (
      fields[7].replaceAll('%25', '%') +
      (fields[11] && fields[11] !== '-' ? `?${fields[11].replaceAll('%25', '%')}` : '')
    );
  const found =
    /\b(?:GET|HEAD) ((?:\/|https?:)[^\s"]{0,8000})/.exec(line) ??
    /"(?:request_?uri|uri|path|ClientRequestURI)": ?"(\/[^"]{0,8000})"/i.exec(line);
  return found?.[1];
}

function partsOf(url: string): SentUrl {
  const [, host = '', path = '', query = ''] = /^(?:(?:https?:)?\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?/i.exec(url) ?? [];
  return { host: host.toLowerCase().split(':', 1)[0] ?? '', path, query };
}

/** The URLs in a line of a list, a CSV or JSON file, a page, a sitemap or an access log. */
export function urlsIn(given: string): SentUrl[] {
  const line = given
    .replaceAll('\\/', '/')
    .replace(/&amp;|\\u0026/g, '&')
    .trim();
  const request = requestIn(line);
  if (request) return [partsOf(request)];
  if (/^"?\//.test(line)) return [partsOf(line.replace(/^"/, '').split(/[\s"]/, 1)[0] ?? '')];
  if (/\b(POST|PUT|PATCH|DELETE|OPTIONS) \//.test(line)) return [];
  const urls = line.split(/[\s"'<>]+/).flatMap((word) => {
    const at = word.search(/https?:\/\/|^\/\/\w/i);
    return at < 0 ? [] : word.slice(at).replace(/\);?$|[,;]$/, '');
  });
  return urls.map(partsOf);
}
