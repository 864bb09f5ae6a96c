/** A one-screen coin collector. {@link Field} plays it, and {@link CoinGame} saves it. */
@NullMarked
package dev.kagari.examples.coins;

import org.jspecify.annotations.NullMarked;
