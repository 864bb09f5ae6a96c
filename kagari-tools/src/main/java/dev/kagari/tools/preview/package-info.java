/** Keeps an author's place through edits, and finds a path to a step. Only {@code studio} reaches it. */
package dev.kagari.tools.preview;
