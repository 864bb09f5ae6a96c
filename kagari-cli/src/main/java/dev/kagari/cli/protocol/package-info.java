/** The JSON protocol, for stories and for state games. */
package dev.kagari.cli.protocol;
