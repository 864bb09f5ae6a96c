/** The player for people. */
package dev.kagari.cli.terminal;
