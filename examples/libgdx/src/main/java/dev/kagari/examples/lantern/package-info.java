/** A small RPG. {@link World} is its state, {@link Saves} has all of its saving, and {@link LanternGame} plays it. */
@NullMarked
package dev.kagari.examples.lantern;

import org.jspecify.annotations.NullMarked;
