// Decides which addresses a URL from a source, a subscriber or a redirect may reach.
import ipaddr from 'ipaddr.js';
import { HeadwaterError } from '../platform/errors.ts';
import { Refusal } from './errors.ts';
import { webUrl } from './urls.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Everything that IANA has allocated for global IPv6 unicast. */
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|internal|home\.arpa)$/;

/** The IPv4 address behind an IPv4-mapped or NAT64 (RFC 6052) address; any other as it is. */
function destinationOf(text: string): Address {
  const address = ipaddr.process(text);
  return address.range() === 'rfc6052' ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

function isPublic(address: Address): boolean {
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_UNICAST));
}

/** A URL's host as DNS and sockets spell it: no brackets and no final dot. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|[\].]$/g, '');
}

export function privateAddressRefusal(host: string, address = host): Refusal {
  const subject = address === host ? host : `${host} resolves to ${address}, which`;
  return new Refusal('address', `${subject} is a private address. To allow it, add ${host} to HEADWATER_ALLOW_HOSTS`);
}

/** Whether a name can only mean something inside a private network. */
export function isPrivateName(host: string): boolean {
  return PRIVATE_NAME.test(host);
}

export interface AddressGuard {
  /** Whether the URL's host, or its host and port, is allowed by name, whatever it resolves to. */
  allowsHost(url: URL): boolean;
  /** Whether an IP address is public or allowed. */
  allowsAddress(address: string): boolean;
}

function parseHost(entry: string): { host: string; port?: string } {
  const url = /^[^/*@?#]+$/.test(entry) ? webUrl(`http://${entry}`) : undefined;
  if (url) return { host: hostOf(url), port: /:(\d+)$/.exec(entry)?.[1] };
  throw new HeadwaterError(
    'input',
    `HEADWATER_ALLOW_HOSTS has "${entry}". Each entry must be a host, a host and port, or a range such as 10.0.0.0/8.`,
  );
}

/** Each entry is a host name, an address, either with a port, or a CIDR range. */
export function addressGuard(allowHosts: readonly string[]): AddressGuard {
  const hosts: ReturnType<typeof parseHost>[] = [];
  const ranges: [Address, number][] = [];
  for (const entry of allowHosts.map((text) => text.trim()).filter(Boolean)) {
    if (ipaddr.isValidCIDR(entry)) {
      ranges.push(ipaddr.parseCIDR(entry));
    } else if (ipaddr.isValid(entry)) {
      const address = destinationOf(entry);
      ranges.push([address, address.toByteArray().length * 8]);
    } else {
      hosts.push(parseHost(entry));
    }
  }

  return {
    allowsHost(url) {
      const port = url.port || (url.protocol === 'https:' ? '443' : '80');
      return hosts.some((allowed) => allowed.host === hostOf(url) && (allowed.port ?? port) === port);
    },
    allowsAddress(text) {
      const address = destinationOf(text);
      return isPublic(address) || ranges.some((range) => range[0].kind() === address.kind() && address.match(range));
    },
  };
}
