/** The {@code gdrive} backend. */
package dev.kagari.backends.gdrive;
