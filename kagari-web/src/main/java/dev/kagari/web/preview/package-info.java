/** The author's live preview. */
package dev.kagari.web.preview;
