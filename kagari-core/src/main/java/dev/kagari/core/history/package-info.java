/** A state game's backlog, and its history as a list of moments. */
package dev.kagari.core.history;
