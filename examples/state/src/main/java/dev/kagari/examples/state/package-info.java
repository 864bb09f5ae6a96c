/** {@link Cellar} commits a record at each passage. {@link Teahouse} registers its parts, and keeps a backlog. */
@NullMarked
package dev.kagari.examples.state;

import org.jspecify.annotations.NullMarked;
