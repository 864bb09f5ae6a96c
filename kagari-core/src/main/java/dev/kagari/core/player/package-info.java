/** All that one player has stored, as games use it: the slots, meta and the persisted history. */
package dev.kagari.core.player;
