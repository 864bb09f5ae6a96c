/** Saves, meta and history as bytes. See docs/save-format.md. */
package dev.kagari.core.format;
