/** Wirings in Java, and what every provider has: a name and settings. */
package dev.kagari.api.wiring;
