/** The {@code postgres} backend. */
package dev.kagari.backends.postgres;
