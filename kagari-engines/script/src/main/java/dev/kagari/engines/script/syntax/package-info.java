/** Reads and parses a script's files. */
package dev.kagari.engines.script.syntax;
