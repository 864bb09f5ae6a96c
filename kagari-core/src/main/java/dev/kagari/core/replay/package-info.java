/** Plays a story while recording it, and loads a save by replaying, recovering or carrying it. */
package dev.kagari.core.replay;
