/** Runs compiled ink on blade-ink, and describes and carries its stories. */
package dev.kagari.engines.ink;
