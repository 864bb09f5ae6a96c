/** An author's live preview of a story, with no storage. */
package dev.kagari.api.preview;
