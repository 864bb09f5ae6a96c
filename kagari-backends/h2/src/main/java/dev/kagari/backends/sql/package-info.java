/** The {@code h2} backend. */
package dev.kagari.backends.sql;
