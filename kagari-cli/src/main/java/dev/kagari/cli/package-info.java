/** The {@code kagari} command, with a class for each subcommand. */
package dev.kagari.cli;
