/** A dungeon game as a story engine. */
@NullMarked
package dev.kagari.examples.dungeon;

import org.jspecify.annotations.NullMarked;
