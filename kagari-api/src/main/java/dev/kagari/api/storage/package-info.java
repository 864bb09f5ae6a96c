/** The SPIs for where, when and what to save: backends, codecs, timings and transforms. */
package dev.kagari.api.storage;
