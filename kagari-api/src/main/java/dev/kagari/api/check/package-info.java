/** Trying old saves on a patched story, and what the doctor reports. */
package dev.kagari.api.check;
