/** The URL of each host. libpq takes a list of them, as in `postgres://ann@one:5432,two:5432/media`. */
export function splitHosts(address: string): string[] {
  const [, scheme = '', authority = '', rest = ''] = /^(postgres(?:ql)?:\/\/)([^/?#]*)(.*)/s.exec(address) ?? [];
  const user = authority.slice(0, authority.lastIndexOf('@') + 1);
  const hosts = authority.slice(user.length).split(',');
  return hosts.length > 1 ? hosts.map((host) => scheme + user + host + rest) : [address];
}

/** A URL with the password that was given apart from it, if one was. */
export function withPassword<Given extends string | undefined>(address: Given, password?: string): Given | string {
  const urls = splitHosts(address ?? '').map((one) => URL.parse(one));
  const [first] = urls;
  if (!password || !first || urls.includes(null)) return address;
  first.password = encodeURIComponent(password);
  const hosts = urls.map((url) => url?.host).join();
  return first.href.replace(`@${first.host}`, () => `@${hosts}`);
}
