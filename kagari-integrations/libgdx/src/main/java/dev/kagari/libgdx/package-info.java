/** What a libGDX game needs beyond {@code dev.kagari.api}. It runs on the class path, as libGDX does. */
@NullMarked
package dev.kagari.libgdx;

import org.jspecify.annotations.NullMarked;
