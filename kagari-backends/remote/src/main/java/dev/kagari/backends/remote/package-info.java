/** What the backends over HTTP share: timeouts, retries, and writes whose replies are lost. */
package dev.kagari.backends.remote;
