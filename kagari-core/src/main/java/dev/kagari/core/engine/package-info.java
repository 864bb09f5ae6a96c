/** Picks a story's engine, and stands in for the optional parts of the SPI that it lacks. */
package dev.kagari.core.engine;
