/** The {@code s3} backend. */
package dev.kagari.backends.s3;
