/** What the terminal player and the JSON protocol share. */
package dev.kagari.cli.play;
