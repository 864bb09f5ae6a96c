/** Servers for the tests of the backends over HTTP: fakes, and a real S3Proxy. */
package dev.kagari.cloud.servers;
