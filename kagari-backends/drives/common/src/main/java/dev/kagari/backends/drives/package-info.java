/** What the drives share: OAuth sign-in, tokens, file names and chunked uploads. */
package dev.kagari.backends.drives;
