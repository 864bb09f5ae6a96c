/** Imports and exports NarraLeaf's saves. */
package dev.kagari.importers.narraleaf;
