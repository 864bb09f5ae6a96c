/** What a save is, in memory: its envelope, lineage, stamp and body. */
package dev.kagari.core.save;
