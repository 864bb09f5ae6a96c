/** The API's implementation: a player's Kagari, and the games in play. */
package dev.kagari.core.game;
