/** The {@code dropbox} backend. */
package dev.kagari.backends.dropbox;
