/** The {@code onedrive} backend. */
package dev.kagari.backends.onedrive;
