/** What the kill run and the simulated disk share, and the kill run itself. */
@NullMarked
package dev.kagari.torture.crash;

import org.jspecify.annotations.NullMarked;
