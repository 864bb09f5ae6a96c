/** A game that the tests build in several ways. It is outside Kagari's packages, as the keep rules expect. */
@NullMarked
package org.example.game;

import org.jspecify.annotations.NullMarked;
