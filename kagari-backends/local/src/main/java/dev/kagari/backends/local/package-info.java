/** The {@code filesystem}, {@code memory} and {@code session} backends. */
package dev.kagari.backends.local;
