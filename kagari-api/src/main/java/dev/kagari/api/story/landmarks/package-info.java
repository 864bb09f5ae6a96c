/** The optional SPI for a language whose choices have no IDs: it describes them, so that a load finds them again. */
package dev.kagari.api.story.landmarks;
