/** A deployer's Guice module, with parts of its own. */
@NullMarked
package dev.kagari.examples.studio;

import org.jspecify.annotations.NullMarked;
