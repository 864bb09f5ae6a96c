/** Games that save their state: moments, undo history, schemas, and the SPIs for history and other engines' saves. */
package dev.kagari.api.state;
