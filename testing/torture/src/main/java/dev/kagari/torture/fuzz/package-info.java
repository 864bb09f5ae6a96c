/** Targets for Jazzer. Each takes any bytes, and throws only if Kagari has broken a promise. */
@NullMarked
package dev.kagari.torture.fuzz;

import org.jspecify.annotations.NullMarked;
