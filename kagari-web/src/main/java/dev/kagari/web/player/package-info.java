/** The browser player: a tab's game and its save pages. */
package dev.kagari.web.player;
