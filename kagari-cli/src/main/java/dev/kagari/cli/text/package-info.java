/** Text and JSON that are safe to print. */
package dev.kagari.cli.text;
