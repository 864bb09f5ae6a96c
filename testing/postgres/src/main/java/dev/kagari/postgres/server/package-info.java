/** A PostgreSQL for this project's tests and benchmarks. */
@NullMarked
package dev.kagari.postgres.server;

import org.jspecify.annotations.NullMarked;
