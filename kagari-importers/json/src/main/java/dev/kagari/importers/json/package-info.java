/** Reads the files in which Java games usually keep a save: a JSON object, or libGDX's preferences. */
package dev.kagari.importers.json;
