/** What Android 8 lacks of Java 17, and its compiler does not supply. For Kagari's own modules. */
package dev.kagari.api.backport;
