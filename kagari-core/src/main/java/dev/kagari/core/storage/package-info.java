/** Calls to backends, and all background work: guarded, timed, and retried. */
package dev.kagari.core.storage;
