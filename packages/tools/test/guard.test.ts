/** The guard as a function of addresses. No test here opens a connection. */
import { expect, test } from "vitest";
import { mayConnect } from "../src/web/guard.ts";

const PAGE = new URL("https://wiki.example.org/page");

test.each([
  ...["127.0.0.1", "127.255.0.9", "0.0.0.0", "0.1.2.3", "10.1.2.3", "172.16.0.1", "172.31.255.255"],
  ...["192.168.1.1", "169.254.169.254", "100.100.100.200", "192.0.0.192", "168.63.129.16"],
  ...["198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"],
  ...["::1", "::", "fe80::1", "fe80::1%eth0", "fd00:ec2::254", "fec0::1", "ff02::1", "::7f00:1"],
  ...["::ffff:127.0.0.1", "::ffff:a9fe:a9fe", "64:ff9b::a00:1", "2002:7f00:1::", "2001::1"],
])("%s is not public", (ip) => expect(mayConnect(PAGE, ip, [])).toBe(false));

test.each(["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"])(
  "%s is public",
  (ip) => expect(mayConnect(PAGE, ip, [])).toBe(true),
);

test.each([
  ["wiki.example.org", "10.0.0.5", true],
  ["wiki.example.org:443", "10.0.0.5", true],
  ["wiki.example.org:8443", "10.0.0.5", false],
  ["example.org", "10.0.0.5", false],
  ["*.example.org", "10.0.0.5", true],
  ["*.ample.org", "10.0.0.5", false],
  ["*", "10.0.0.5", true],
  ["10.0.0.5", "10.0.0.5", true],
  ["10.0.0.5", "::ffff:10.0.0.5", true],
  ["10.0.0.5", "10.0.0.6", false],
  ["10.0.0.0/24", "10.0.0.6", true],
  ["10.0.0.0/24", "10.0.1.6", false],
  ["10.0.0.0/24", "fd00::1", false],
  ["fd00::/8", "fd00::1", true],
  ["fd00:0::1", "fd00::1", true],
  ["[fd00::1]:443", "fd00::1", true],
  ["[fd00::1]:80", "fd00::1", false],
])("with %s listed, %s may be opened: %s", (entry, ip, allowed) => {
  expect(mayConnect(PAGE, ip, [entry])).toBe(allowed);
});
