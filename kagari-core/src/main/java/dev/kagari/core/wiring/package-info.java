/** Turns providers, presets, files and bindings into a plan, and opens each player from it. */
package dev.kagari.core.wiring;
