/** Imports Flash's SharedObjects. */
package dev.kagari.importers.flash;
