/** Maps values to and from a game's own records. */
package dev.kagari.jackson;
