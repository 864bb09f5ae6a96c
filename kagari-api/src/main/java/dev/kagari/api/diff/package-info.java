/** The changes between two moments, as core stores them. Games and providers use {@code Moment.changesTo}. */
package dev.kagari.api.diff;
