/** The backends whose bytes are in the player's browser. */
package dev.kagari.backends.browser;
