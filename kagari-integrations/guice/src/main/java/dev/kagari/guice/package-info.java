/** Wires Kagari from a deployer's Guice modules. */
package dev.kagari.guice;
