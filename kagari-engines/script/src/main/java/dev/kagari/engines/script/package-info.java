/** The engine for {@code .kagari} scripts. */
package dev.kagari.engines.script;
