/** Imports SugarCube's and Harlowe's saves, and exports SugarCube's. */
package dev.kagari.importers.twine;
