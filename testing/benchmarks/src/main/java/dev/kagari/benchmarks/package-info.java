/** Each benchmark stands beside a baseline that does the same job without Kagari. */
@NullMarked
package dev.kagari.benchmarks;

import org.jspecify.annotations.NullMarked;
