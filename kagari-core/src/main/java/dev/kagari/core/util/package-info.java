/** The few helpers that spare a game a library. */
package dev.kagari.core.util;
