/** The {@code gzip} and {@code hmac} codecs. */
package dev.kagari.codecs;
