/** The immutable record of a story game, which saves share with the game in play. */
package dev.kagari.core.trace;
