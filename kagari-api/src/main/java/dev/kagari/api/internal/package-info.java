/** The immutable collections behind values. Not exported. */
package dev.kagari.api.internal;
