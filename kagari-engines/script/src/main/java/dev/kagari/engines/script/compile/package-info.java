/** Checks a script and compiles it. */
package dev.kagari.engines.script.compile;
