// The guard as a pure function: nothing here opens a socket.
import { describe, expect, it } from 'vitest';
import { addressGuard, hostOf, isPrivateName } from '../../net/address-guard.ts';

const allows = (allowHosts, url) => addressGuard(allowHosts).allowsAddress(hostOf(new URL(url)));

describe('with nothing allowed', () => {
  it.each([
    ...['127.0.0.1', '127.1', '2130706433', '0x7f000001', '0177.0.0.1', '0.0.0.0', '255.255.255.255', '224.0.0.1'],
    ...['10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1', '198.18.0.1', '192.0.0.8', '240.0.0.1'],
    ...['[::1]', '[::]', '[fe80::1]', '[fd12::1]', '[fec0::1]', '[ff02::1]', '[::127.0.0.1]', '[::ffff:127.0.0.1]'],
    ...['[::ffff:a00:1]', '[::ffff:0:a00:1]', '[64:ff9b::a00:1]', '[64:ff9b:1::1]', '[2002:a00:1::]', '[2001::1]'],
  ])('refuses %s', (host) => expect(allows([], `http://${host}/`)).toBe(false));

  it.each(['11.0.0.1', '172.32.0.1', '[2a00::1]', '[::ffff:11.0.0.1]', '[64:ff9b::b00:1]'])('allows %s', (host) => {
    expect(allows([], `http://${host}/`)).toBe(true);
  });
});

it('allows the listed addresses and ranges, and no neighbour', () => {
  const list = [' 127.0.0.1 ', '', '10.8.0.0/16', 'fd12::/16', '::1'];
  const hosts = ['127.0.0.1', '[::ffff:127.0.0.1]', '10.8.9.9', '[fd12::5]', '[::1]', '127.0.0.2', '10.9.0.1'];
  expect(hosts.filter((host) => !allows(list, `http://${host}/`))).toEqual(['127.0.0.2', '10.9.0.1']);
});

it.each([
  ['Docs.Corp', 'https://docs.corp./x', true],
  ['docs.corp', 'https://other.docs.corp/', false],
  ['docs.corp:443', 'https://docs.corp/', true],
  ['docs.corp:80', 'http://docs.corp:8080/', false],
  ['[::1]:8080', 'http://[::1]:8080/', true],
])('with %s listed, %s is allowed by name: %s', (entry, url, allowed) => {
  expect(addressGuard([entry]).allowsHost(new URL(url))).toBe(allowed);
});

it.each(['*', 'http://docs.corp/', '10.0.0.0/99', 'two hosts'])('names the entry %s as unusable', (entry) => {
  expect(() => addressGuard([entry])).toThrow(`HEADWATER_ALLOW_HOSTS has "${entry}"`);
});

it('knows names that exist only in private networks', () => {
  expect(['wiki', 'a.localhost', 'db.internal', 'docs.example'].filter(isPrivateName)).toHaveLength(3);
});
