/** Finds the parts of a save's story again in another version of that story, without running either. */
package dev.kagari.core.match;
